// The published typings are one file, since they are copied beside the one module.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './shell.mjs'

/** @param {string} name */
const read = (name) => readFileSync(join(root, 'js', name), 'utf8')

export const typings = () => read('forgejo-api.d.mts')
