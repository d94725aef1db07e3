// Formatters and linters on all code, and the type checker on the source. It needs a build first.
import { run } from './shell.mjs'

run(['cargo', 'fmt', '--check'])
for (const target of [[], ['--target=wasm32-unknown-unknown']]) {
  run(['cargo', 'clippy', '--locked', '--all-targets', ...target, '--', '--deny=warnings'])
}
run(['biome', 'ci', '--error-on-warnings'])
run(['tsc'])
