// Builds, then runs every suite that needs no Gitea.
import './build.mjs'
import { run, runNodeTests, testsIn } from './shell.mjs'

run(['cargo', 'test', '--locked'])
run(['wasm-pack', 'test', '--node', '--mode=no-install', '--locked'])
runNodeTests([...testsIn('tests/node'), ...testsIn('tests/package')])

// Users' own tests run inside Actions jobs, where the gate looks for the job's status among the checks.
runNodeTests(testsIn('tests/node', 'gate'), {
  CI: 'true',
  GITHUB_ACTIONS: 'true',
  GITHUB_EVENT_NAME: 'pull_request',
  GITHUB_WORKFLOW: 'CI (PR)',
  GITHUB_JOB: 'checks',
  GITHUB_RUN_ID: '3456',
  GITHUB_RUN_NUMBER: '78',
})
