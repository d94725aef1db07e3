import { existsSync, realpathSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** The real path of the program that the environment variable names, or else of the first of `names` on PATH. */
export function findProgram(variable, names) {
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  const found = (process.env[variable] ? [process.env[variable]] : onPath).find((path) => existsSync(path))
  if (found) return realpathSync(found)
  throw new Error(
    `No ${names.join(' or ')} found. Put it on PATH, or set ${variable} to its path. docs/contributing.md has an install command.`,
  )
}
