// The published typings are one file, since they are copied beside the one module.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './shell.mjs'

/** @param {string} name */
const read = (name) => readFileSync(join(root, 'js', name), 'utf8')

const LINK_BETWEEN_PARTS = /^(import|export) type .* from '\.\/.*'\n+/gm

export const typings = () =>
  ['forgejo-api.d.mts', 'operations.d.mts'].map((name) => read(name).replace(LINK_BETWEEN_PARTS, '')).join('\n')
