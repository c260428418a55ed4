"""The action's own steps, run as a runner would, against a GitHub API on loopback."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from delivery.offline_pip import offline_pip
from harness import REPOSITORY, commands
from rowcall.delivery import pull_request

ACTION = REPOSITORY / "ci/github"
WORKFLOWS = [*ACTION.glob("workflows/*.yml"), *REPOSITORY.glob(".github/workflows/*.yml")]
THREAD = "/repos/acme/shop/issues/12/comments"


def action():
    return yaml.safe_load((ACTION / "action.yml").read_text())


@pytest.mark.parametrize(
    ("schema", "files"), [("actions", [ACTION / "action.yml"]), ("workflows", WORKFLOWS)]
)
def test_the_files_fit_githubs_schemas(schema, files):
    program = Path(sys.executable).with_name("check-jsonschema")
    subprocess.run([program, f"--builtin-schema=vendor.github-{schema}", *files], check=True)


def test_workflows_give_only_real_inputs_and_no_script_has_an_expression():
    jobs = (job for path in WORKFLOWS for job in yaml.safe_load(path.read_text())["jobs"].values())
    steps = [*action()["runs"]["steps"], *(step for job in jobs for step in job["steps"])]
    uses = [step for step in steps if "ci/github" in step.get("uses", "")]
    assert len(uses) == 3
    assert all(step["with"].keys() <= action()["inputs"].keys() for step in uses)
    assert not any("${{" in step.get("run", "") for step in steps)


class GitHub:
    """The comments of one pull request, a page at a time."""

    def __init__(self, receiver, folder):
        self.comments = []
        receiver.answer = self._answer
        self.event = folder / "event.json"
        self.from_repository("acme/shop")
        self.environment = {
            "GITHUB_API_URL": receiver.url,
            "GITHUB_SERVER_URL": receiver.url,
            "GITHUB_REPOSITORY": "acme/shop",
            "GITHUB_RUN_ID": "5",
            "GITHUB_EVENT_PATH": str(self.event),
        }

    def from_repository(self, name):
        head = {"repo": {"full_name": name}}
        self.event.write_text(json.dumps({"pull_request": {"number": 12, "head": head}}))

    def add(self, body, kind="User"):
        user = {"type": kind, "login": kind.lower()}
        self.comments.append({"id": len(self.comments), "body": body, "user": user})

    def _answer(self, request):
        if request.headers["Authorization"] != "Bearer the-token" or request.path == "/user":
            return 403, {}, b"{}"
        if found := re.fullmatch(rf"{THREAD}\?per_page=(\d+)&page=(\d+)", request.path):
            size, page = map(int, found.groups())
            return 200, {}, json.dumps(self.comments[size * (page - 1) : size * page]).encode()
        if (request.method, request.path) == ("POST", THREAD):
            self.add(request.data["body"], "Bot")
            return 201, {}, b"{}"
        found = re.fullmatch(r"/repos/acme/shop/issues/comments/(\d+)", request.path)
        if not (found and request.method == "PATCH"):
            return 404, {}, b"{}"
        self.comments[int(found[1])]["body"] = request.data["body"]
        return 200, {}, b"{}"


class Runner:
    def __init__(self, workspace, folder, environment):
        self.workspace, self.folder = workspace, folder
        self.uploads, self.log = {}, ""
        self.environment = commands.environment(environment) | {
            "GITHUB_ACTIONS": "true",
            "GITHUB_ACTION_PATH": str(ACTION),
            "GITHUB_WORKSPACE": str(workspace),
            "GITHUB_OUTPUT": str(folder / "output"),
            "GITHUB_STEP_SUMMARY": str(folder / "summary"),
            "RUNNER_TEMP": str(folder),
        }
        self.environment["PATH"] = f"{offline_pip(folder / 'bin')}:{self.environment['PATH']}"

    def use(self, **inputs):
        """Gives the exit codes of the steps that failed, and the action's outputs."""
        self.context = {"github.token": "the-token", "github.workflow": "CI", "github.job": "check"}
        for name, it in action()["inputs"].items():
            self.context[f"inputs.{name}"] = self._filled(inputs.get(name, it["default"]))
        codes = []
        for step in action()["runs"]["steps"]:
            if self._filled(step["if"]) == "True" if "if" in step else not codes:
                codes += filter(None, [self._run(step)])
        return codes, {name: self._filled(it["value"]) for name, it in action()["outputs"].items()}

    def _run(self, step):
        if "uses" in step:
            name, path = (self._filled(step["with"][it]) for it in ("name", "path"))
            self.uploads[name] = sorted(os.listdir(path))  # noqa: PTH208
            return 0
        (self.folder / "output").write_text("")
        finished = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            cwd=self.workspace / self._filled(step.get("working-directory", ".")),
            env=self.environment | {name: self._filled(it) for name, it in step["env"].items()},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.log += finished.stdout
        for line in (self.folder / "output").read_text().splitlines():
            name, _, value = line.partition("=")
            self.context[f"steps.{step['id']}.outputs.{name}"] = value
        return finished.returncode

    def _filled(self, text):
        return re.sub(r"\$\{\{(.*?)\}\}", lambda found: str(self._value(found[1])), text)

    def _value(self, expression):
        """As much of GitHub's expression language as the action uses."""
        code = expression.replace("!cancelled()", "True").replace("&&", "and").replace("||", "or")
        names = r"\b(?:github|inputs|steps)\.[\w.-]+"
        code = re.sub(names, lambda found: repr(self.context.get(found[0], "")), code)
        return eval(code, {"format": str.format})


def test_the_action_gates_on_new_rows_and_keeps_one_comment(new_project, receiver, tmp_path):
    orders = "select 1 as id, -1 as amount"
    files = {
        "models/orders.sql": orders + "{{ env_var('MORE', '') }}",
        "tests/positive.sql": "select id, amount from {{ ref('orders') }} where amount < 0",
    }
    project = new_project("duckdb", files)
    project.dbt("run", code=0)
    project.rowcall("accept", "--baseline", "known rows.json", code=0)
    github = GitHub(receiver, tmp_path)
    more = {"MORE": " union all select 2, -2"}
    runner = Runner(project.root.parent, tmp_path, github.environment | more)
    inputs = {"project-dir": project.root.name, "baseline": "known rows.json", "comment": "true"}

    codes, outputs = runner.use(**inputs, command="build", args="--exclude '$(touch hacked)'")
    assert codes == [1], runner.log
    assert outputs.pop("report-dir")
    counts = {"failed": "1", "new": "1", "known": "0", "fixed": "0"}
    assert outputs == {"success": "false", "exit-code": "1", **counts}
    formats = ("html", "json", "md", "xml")
    assert runner.uploads == {"rowcall-report": [f"report.{it}" for it in formats]}
    [comment] = github.comments
    for text in (comment["body"], (tmp_path / "summary").read_text()):
        assert "| 2 | -2 | new |\n| 1 | -1 | known |" in text
    assert f"::error file={project.root.name}/tests/positive.sql" in runner.log
    assert not (project.root / "hacked").exists()

    codes, outputs = runner.use(**inputs | {"baseline": "missing.json"})
    assert (codes, outputs["exit-code"], outputs["new"]) == ([2], "2", "")
    [comment] = github.comments
    assert "could not be run" in comment["body"]


@pytest.fixture
def github(receiver, tmp_path, monkeypatch):
    github = GitHub(receiver, tmp_path)
    (tmp_path / "comment.md").write_text("first")
    own = {"ROWCALL_COMMENT_FILE": tmp_path / "comment.md", "ROWCALL_GITHUB_TOKEN": "the-token"}
    for name, value in (github.environment | own).items():
        monkeypatch.setenv(name, str(value))
    return github


def test_our_comment_is_found_on_any_page_and_a_copy_of_it_is_not(github, tmp_path, monkeypatch):
    assert pull_request.main() == 0
    pasted = github.comments.pop()["body"]
    for body in [pasted, *["thanks"] * 150]:
        github.add(body)
    for text, key in (("second", ""), ("third", ""), ("other", "another job")):
        (tmp_path / "comment.md").write_text(text)
        monkeypatch.setenv("ROWCALL_COMMENT_KEY", key)
        assert pull_request.main() == 0
    assert github.comments[0]["body"] == pasted
    assert [it["body"].split("\n")[1][:5] for it in github.comments[151:]] == ["third", "other"]


@pytest.mark.parametrize("answer", [b"<html>", b'{"message": "x"}', b"[1]"])
def test_an_answer_that_is_not_githubs_fails_the_job(github, receiver, capsys, answer):
    receiver.answer = lambda request: (200, {}, answer)
    assert pull_request.main() == 2
    assert "not a list of comments. Run the job again." in capsys.readouterr().out


def test_a_refused_comment_fails_the_job_unless_it_is_a_forks(github, monkeypatch, capsys):
    monkeypatch.setenv("ROWCALL_GITHUB_TOKEN", "read-only")
    assert pull_request.main() == 2
    assert "pull-requests: write" in capsys.readouterr().out
    github.from_repository("visitor/shop")
    assert pull_request.main() == 0
    github.event.write_text("{}")
    assert (pull_request.main(), github.comments) == (0, [])
