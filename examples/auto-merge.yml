# Copy to .forgejo/workflows/, with auto-merge.mjs and forgejo-api.mjs in scripts/ and the script's
# import changed to './forgejo-api.mjs'. Nothing is installed.
name: Auto-merge

# A runner has one slot by default, so a job that waited for the checks would keep them from starting. This one merges
# what is ready and leaves within 10 s. No event tells it that checks have ended, so a timer brings it back.
# The pull request's own copy of the script never runs, so it cannot change what gets the token.
on:
  pull_request_target:
    types: [labeled]
  schedule:
    - cron: "*/5 * * * *"
  workflow_dispatch:

jobs:
  # Branch protection must not require this job's status.
  merge:
    if: github.event_name != 'pull_request_target' || github.event.label.name == 'auto-merge'
    runs-on: docker
    container: node:20
    steps:
      - uses: actions/checkout@v4
      - run: node scripts/auto-merge.mjs
        env:
          # A personal token with write:repository and write:issue: Forgejo does not let the job's own token merge.
          FORGEJO_API_TOKEN: ${{ secrets.MERGE_TOKEN }}
          # The checks to wait for, one pattern a line, such as `CI / test (pull_request)`: a context ends in its event.
          # It may be unset if the base branch's protection names them.
          REQUIRED_CONTEXTS: ${{ vars.REQUIRED_CONTEXTS }}
