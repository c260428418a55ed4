"""A dbt project in a temporary folder."""

import json
import subprocess
import textwrap
import uuid

import yaml

from harness import REPOSITORY, commands


class Project:
    """`files` maps paths to text, or to data that is written as YAML."""

    def __init__(self, root, target, files=None, *, settings=None, with_package=False):
        self.root = root
        self.engine = target["type"]
        self.schema = "main" if self.engine == "duckdb" else f"s{uuid.uuid4().hex[:10]}"
        self.target = {"schema": self.schema, **target}
        self.write(
            {
                "dbt_project.yml": {"name": "shop", "profile": "shop", **(settings or {})},
                "profiles.yml": {"shop": {"target": "dev", "outputs": {"dev": self.target}}},
            }
        )
        if with_package:
            self.install("rowcall", REPOSITORY)
        self.write(files or {})

    def install(self, name, source):
        """Does what `dbt deps` does for a local package."""
        installed = self.root / "dbt_packages"
        installed.mkdir(exist_ok=True)
        (installed / name).symlink_to(source)
        packages = [{"local": str(link.resolve())} for link in sorted(installed.iterdir())]
        self.write({"packages.yml": {"packages": packages}})

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                path.write_text(textwrap.dedent(content).lstrip("\n"))
            else:
                path.write_text(yaml.safe_dump(content, allow_unicode=True, sort_keys=False))

    def dbt(self, *arguments, code=None, **options):
        return self._run("dbt", arguments, code, options)

    def rowcall(self, *arguments, code=None, **options):
        return self._run("rowcall", arguments, code, options)

    def run_in(self, version, *command):
        """`make setup` gives each other version of dbt an environment of its own."""
        environment = commands.environment()
        environment["PATH"] = f"{REPOSITORY}/.envs/dbt-{version}/bin:{environment['PATH']}"
        return subprocess.run(
            command, cwd=self.root, env=environment, capture_output=True, text=True
        )

    def exit_code_on(self, version, program, *arguments):
        if version == "1.11":
            return self._run(program, arguments, None, {}).code
        # By its path: a missing environment must not fall back on another version.
        program = REPOSITORY / f".envs/dbt-{version}/bin/{program}"
        return self.run_in(version, program, *arguments).returncode

    def read_json(self, name):
        return json.loads((self.root / name).read_text())

    def results(self):
        """The last run's results, by node name."""
        nodes = self.read_json("target/manifest.json")["nodes"]
        return {
            nodes.get(result["unique_id"], {}).get("name", result["unique_id"]): result
            for result in self.read_json("target/run_results.json")["results"]
        }

    def _run(self, program, arguments, code, options):
        finished = commands.run(program, *arguments, cwd=self.root, **options)
        assert code in (None, finished.code), f"exit {finished.code}\n{finished.out}{finished.err}"
        return finished
