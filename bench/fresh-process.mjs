// One sample from a new process, printed as a number.
//   import <module>...            milliseconds to import them
//   first <module> <base>         milliseconds to import it and get an issue
//   peak <module> <base> <case>   megabytes that the case adds to the peak resident set
const [task, ...args] = process.argv.slice(2)

const connect = async () =>
  (await import(args[0])).createApi({ base: args[1], repository: 'acme/site', token: 'benchmark-token' })

if (task === 'peak') {
  const { method, args: makeArgs } = (await import('./cases.mjs')).cases[Number(args[2])]
  const [api, input] = [await connect(), makeArgs()]
  await api.getIssue(2)
  const before = process.memoryUsage.rss()
  await api[method](...input)
  console.log((process.resourceUsage().maxRSS * 1024 - before) / 1e6)
} else {
  const start = performance.now()
  if (task === 'first') await (await connect()).getIssue(2)
  else for (const module of args) await import(module)
  console.log(performance.now() - start)
}
process.exit()

export {}
