# Copy to .forgejo/workflows/, with auto-merge.mjs and forgejo-api.mjs in scripts/ and the script's
# import changed to './forgejo-api.mjs'. Nothing is installed.
name: Auto-merge

# The base branch's copy of the script runs, so a pull request cannot change what gets the token.
on:
  pull_request_target:
    types: [labeled]

jobs:
  # This job's own pending status is recognised and not waited for. Branch protection must not require it.
  merge:
    if: github.event.label.name == 'auto-merge'
    runs-on: docker
    container: node:20
    steps:
      - uses: actions/checkout@v4
      - run: node scripts/auto-merge.mjs ${{ github.event.pull_request.number }}
        env:
          # A personal token with write:repository and write:issue: Forgejo does not let the job's own token merge.
          FORGEJO_API_TOKEN: ${{ secrets.MERGE_TOKEN }}
          # The checks to wait for, one pattern a line. It may be unset if the base branch's protection names them.
          REQUIRED_CONTEXTS: ${{ vars.REQUIRED_CONTEXTS }}
