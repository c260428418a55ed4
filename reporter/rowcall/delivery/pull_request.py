"""One comment on a pull request, kept up to date. The GitHub action runs this as a program."""

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rowcall.delivery import github, http
from rowcall.json_text import DAMAGE
from rowcall.reporting.words import words_in

PAGE, MOST_PAGES = 100, 50
COMMENT_CHARACTERS = 65_536
NEEDS_PERMISSION = "The job needs `permissions: pull-requests: write`."


def main() -> int:
    environment = os.environ
    event = json.loads(Path(environment["GITHUB_EVENT_PATH"]).read_bytes())
    if not (number := (event.get("pull_request") or {}).get("number")):
        print("This run is not for a pull request, so there is nothing to comment on.")
        return 0
    issues = f"{environment['GITHUB_API_URL']}/repos/{environment['GITHUB_REPOSITORY']}/issues"
    key = environment.get("ROWCALL_COMMENT_KEY", "").encode()
    marker = f"<!-- rowcall {hashlib.sha256(key).hexdigest()[:12]} -->"
    try:
        _put(issues, number, marker, _body(marker))
    except http.Undelivered as error:
        head = (event["pull_request"].get("head") or {}).get("repo") or {}
        if error.status == 403 and head.get("full_name") != environment["GITHUB_REPOSITORY"]:
            print("::warning title=Rowcall::A fork's run cannot comment. See the job summary.")
            return 0
        step = NEEDS_PERMISSION if error.status in (401, 403, 404) else "Run the job again."
        print(f"::error title=Rowcall::The comment was not delivered to GitHub: {error}. {step}")
        return 2
    return 0


def _body(marker: str) -> str:
    """Without a report, the last one must not stay up as though it still held."""
    words, report = words_in("en"), Path(os.environ["ROWCALL_COMMENT_FILE"])
    missing = f"## ❌ {words.say('alerts.could_not_run')}\n\n"
    text = report.read_text(encoding="utf-8") if report.exists() else missing
    link = f"[{words.say('alerts.open_run')}]({github.run_url()})" if github.run_url() else ""
    return f"{marker}\n{text}{link}"[:COMMENT_CHARACTERS]


def _put(issues: str, number: int, marker: str, body: str) -> None:
    headers = {
        "Authorization": f"Bearer {os.environ['ROWCALL_GITHUB_TOKEN']}",
        "Accept": "application/vnd.github+json",
    }
    thread = f"{issues}/{number}/comments"
    try:
        ours = _our_comment(thread, marker, headers)
    except DAMAGE as error:
        raise http.Undelivered("its answer is not a list of comments") from error
    if ours is None:
        http.request("POST", thread, {"body": body}, headers, repeatable=False)
    else:
        http.request("PATCH", f"{issues}/comments/{ours}", {"body": body}, headers)


def _our_comment(thread: str, marker: str, headers: dict[str, str]) -> int | None:
    marked = [it for it in _comments(thread, headers) if (it["body"] or "").startswith(marker)]
    # Anyone can paste the marker. A person's comment is ours only under a personal token.
    ours = [it for it in marked if it["user"]["type"] == "Bot"]
    if marked and not ours:
        login = _login(headers)
        ours = [it for it in marked if it["user"]["login"] == login]
    return int(ours[0]["id"]) if ours else None


def _comments(thread: str, headers: dict[str, str]) -> Iterator[Any]:
    for page in range(1, MOST_PAGES + 1):
        comments = _get(f"{thread}?per_page={PAGE}&page={page}", headers)
        yield from comments
        if len(comments) < PAGE:
            return


def _login(headers: dict[str, str]) -> str | None:
    try:
        return str(_get(f"{os.environ['GITHUB_API_URL']}/user", headers)["login"])
    except http.Undelivered:  # A workflow's own token has no user.
        return None


def _get(url: str, headers: dict[str, str]) -> Any:
    return json.loads(http.request("GET", url, None, headers))


if __name__ == "__main__":
    sys.exit(main())
