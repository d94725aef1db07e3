import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { brotliDecompressSync } from 'node:zlib'
import { root } from '../../scripts/shell.mjs'
import { canRequireModules, project, REQUIRED, RETRIED, tool } from '../support/project.mjs'

const read = (path) => readFileSync(join(root, path), 'utf8')
const { name, version, dependencies } = JSON.parse(read('package.json'))

test('the copied file runs alone, and type-checks beside its typings', (t) => {
  const { run, copy, typeCheck } = project(t)
  assert.throws(() => run('cargo', '--version'), /ENOENT/)
  assert.equal(run(process.execPath, 'retried-call.mjs'), RETRIED)
  copy('pkg/forgejo-api.d.mts')
  assert.equal(typeCheck(), '')
})

test('the packed tarball installs, runs, type-checks and passes the package linters', (t) => {
  const { run, typeCheck } = project(t, name)
  const tarball = run('npm', 'pack', '--silent', root).trim()
  run('npm', 'install', `./${tarball}`)
  assert.equal(run(process.execPath, 'retried-call.mjs'), RETRIED)
  if (canRequireModules(run, process.execPath)) assert.equal(run(process.execPath, 'required.cjs'), REQUIRED)
  assert.equal(typeCheck(), '')
  run(tool('publint'), '--strict', tarball)
  run(tool('attw'), '--profile', 'esm-only', tarball)
})

test('every link in the installed manual leads to a file of the package, and to a heading there', (t) => {
  const { run, folder } = project(t, name)
  run('npm', 'install', `./${run('npm', 'pack', '--silent', root).trim()}`)
  const installed = join(folder, 'node_modules', name)
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .trim()
      .replaceAll(' ', '-')
  const pages = ['README.md', 'CHANGELOG.md', ...readdirSync(join(installed, 'docs')).map((page) => `docs/${page}`)]
  for (const page of pages.map((page) => join(installed, page))) {
    for (const [link, path, anchor] of readFileSync(page, 'utf8').matchAll(/\]\(([^#)]*)#?([^)]*)\)/g)) {
      const target = path ? join(dirname(page), path) : page
      assert.ok(existsSync(target), `${page}: ${link}`)
      if (anchor)
        assert.ok(readFileSync(target, 'utf8').match(/^#.*/gm).map(anchorOf).includes(anchor), `${page}: ${link}`)
    }
  }
})

test('a git URL installs without building', (t) => {
  const origin = project(t)
  for (const path of origin
    .run('git', '-C', root, 'ls-files', '--cached', '--others', '--exclude-standard')
    .trim()
    .split('\n')) {
    origin.copy(path, `repo/${path}`)
  }
  const git = (...args) =>
    origin.run('git', '-C', 'repo', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args)
  git('init')
  git('add', '.')
  git('commit', '-m', 'snapshot')

  const { run } = project(t, name)
  run('npm', 'install', `git+${pathToFileURL(join(origin.folder, 'repo'))}`)
  assert.equal(run(process.execPath, 'retried-call.mjs'), RETRIED)
})

test('the file says what it is, and linters and formatters leave it alone', (t) => {
  const header = read('pkg/forgejo-api.mjs').slice(0, 2000)
  for (const part of [`${name} ${version}`, '@license MIT', 'serde_json', '@generated', 'eslint-disable'])
    assert.ok(header.includes(part), part)
  assert.ok(read('Cargo.toml').includes(`\nversion = "${version}"`))
  const { run } = project(t)
  run(tool('biome'), 'ci', 'forgejo-api.mjs')
  run(tool('prettier'), '--check', 'forgejo-api.mjs')
  run(tool('prettier'), '--check', '--no-semi', '--check-ignore-pragma', 'forgejo-api.mjs')
})

test('the file holds no path of the build machine, and the package has no dependency', () => {
  const built = read('pkg/forgejo-api.mjs')
  const wasm = brotliDecompressSync(Buffer.from(/[\w+/=]{10000,}/.exec(built)[0], 'base64'))
  assert.ok(WebAssembly.validate(wasm))
  for (const text of [built, wasm.toString('latin1')]) {
    for (const path of [root, `${homedir()}/.`, '.cargo', 'registry/src']) assert.ok(!text.includes(path), path)
  }
  assert.equal(dependencies, undefined)
})

test('an uncaught error is short, and points at the script', (t) => {
  const { write, run } = project(t)
  write('careless.mjs', "import { forgejoApi } from './forgejo-api.mjs'\nawait forgejoApi.getIssue(1)")
  assert.throws(
    () => run(process.execPath, 'careless.mjs'),
    ({ message }) => message.length < 2000 && /Sem token.*careless\.mjs:2/s.test(message),
  )
})

test('the demo rides out three faults, then fails closed', (t) => {
  assert.match(
    project(t).run(process.execPath, join(root, 'demo/run.mjs')),
    /resets.*502.*cuts.*#2 Página.*→ 403.*attempts: 1, outcome: not-applied/s,
  )
})
