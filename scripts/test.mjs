// Builds, then runs every suite that needs no Gitea.
import './build.mjs'
import { run, runNodeTests } from './shell.mjs'

run(['cargo', 'test', '--locked'])
run(['wasm-pack', 'test', '--node', '--mode=no-install', '--locked'])
runNodeTests(['tests/node', 'tests/package'])
