# Copy to .forgejo/workflows/, with auto-merge.mjs and forgejo-api.mjs in scripts/ and the script's
# import changed to './forgejo-api.mjs'. Nothing is installed.
name: Auto-merge

# The base branch's copy of the script runs, so a pull request cannot change what gets the token.
on:
  pull_request_target:
    types: [labeled]

jobs:
  # With no name of its own, this job's pending status is recognised and not waited for.
  merge:
    if: github.event.label.name == 'auto-merge'
    runs-on: docker
    container: node:20
    steps:
      - uses: actions/checkout@v4
      - run: node scripts/auto-merge.mjs ${{ github.event.pull_request.number }}
        env:
          # A personal token: Forgejo does not let the job's own token merge.
          FORGEJO_API_TOKEN: ${{ secrets.MERGE_TOKEN }}
