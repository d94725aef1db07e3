// Builds, then runs every suite that needs no server. With OTHER_NODE, the Node tests run on that binary too.
import './build.mjs'
import { run, runNodeTests, testsIn } from './shell.mjs'

run(['cargo', 'test', '--locked'])
run(['wasm-pack', 'test', '--node', '--mode=no-install', '--locked'])
runNodeTests([...testsIn('tests/node'), ...testsIn('tests/package')])
if (process.env.OTHER_NODE) runNodeTests(testsIn('tests/node'), { node: process.env.OTHER_NODE })

// Users' own tests run inside Actions jobs, where the gate looks for the job's status among the checks.
const IN_A_JOB = {
  CI: 'true',
  GITHUB_ACTIONS: 'true',
  GITHUB_EVENT_NAME: 'pull_request',
  GITHUB_WORKFLOW: 'CI (PR)',
  GITHUB_JOB: 'checks',
  GITHUB_RUN_ID: '3456',
  GITHUB_RUN_NUMBER: '78',
}
runNodeTests(testsIn('tests/node', 'gate'), { env: IN_A_JOB })
