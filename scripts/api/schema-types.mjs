// Turns schemas into TypeScript, and declares each definition that they reach.
import { FORGEJO_ONLY, NOTES, NULLABLE, OMITTED, OTHER_IN_GITEA, REQUIRED, TYPES } from './corrections.mjs'
import { nameIn } from './description.mjs'

/** @import { Description, Schema } from './description.mjs' */
/** @typedef {'reply' | 'request'} Side A request's keys are optional and take more forms than a reply's. */

/** @type {Record<string, string>} */
const SCALARS = { boolean: 'boolean', integer: 'number', number: 'number', string: 'string' }

/** @param {string} name */
export const asKey = (name) => (/^\w+$/.test(name) ? name : `'${name}'`)

/** The doc comment that goes before a key, if there is anything to say. @param {(string | false | undefined)[]} notes */
export const comment = (...notes) => (notes.some(Boolean) ? `/** ${notes.filter(Boolean).join(' ')} */\n` : '')

/**
 * @param {Record<string, string>} table
 * @param {string} name
 */
const fieldsIn = (table, name) => table[name]?.split(/\s+/)

export class SchemaTypes {
  #definitions
  /** @type {Map<string, { side: Side, text: string }>} */
  #declared = new Map()

  /** @param {Description['definitions']} definitions */
  constructor(definitions) {
    this.#definitions = definitions
  }

  /**
   * @param {Omit<Schema, 'required'> | undefined} schema
   * @param {Side} side
   * @returns {string}
   */
  of(schema = {}, side) {
    if (schema.$ref) return `Schemas.${this.#declare(nameIn(schema.$ref), side)}`
    if (schema.enum) return schema.enum.map((value) => `'${value}'`).join(' | ')
    if (schema.properties) return `{ ${this.#fields('', schema, side).join('; ')} }`
    if (schema.type === 'object') return `Record<string, ${this.of(schema.additionalProperties, side)}>`
    if (schema.type === 'array') {
      const item = this.of(schema.items, side)
      return `${side === 'request' ? 'readonly ' : ''}${item.includes(' ') ? `(${item})` : item}[]`
    }
    if (schema.format === 'date-time' && side === 'request') return 'string | Date'
    return SCALARS[schema.type ?? ''] ?? 'unknown'
  }

  /**
   * @param {Schema} schema
   * @param {string} name
   * @returns {string[]} The keys that a request must have.
   */
  requiredKeys(schema, name = '') {
    if (schema.$ref) return this.requiredKeys(this.#definitions[nameIn(schema.$ref)] ?? {}, nameIn(schema.$ref))
    return fieldsIn(REQUIRED, name)?.filter(Boolean) ?? schema.required ?? []
  }

  /** The lines that declare every definition reached so far, by name. */
  declarations() {
    return [...this.#declared.keys()].sort().flatMap((name) => this.#declared.get(name)?.text.split('\n') ?? [])
  }

  /**
   * @param {string} name
   * @param {Side} side
   */
  #declare(name, side) {
    const schema = this.#definitions[name] ?? {}
    const isSentBothWays = schema.properties && (this.#declared.get(name)?.side ?? side) !== side
    const declaredAs = isSentBothWays ? `${name}Input` : name
    if (!this.#declared.has(declaredAs)) {
      // Entered before its text is made, since a definition may refer to itself.
      const entry = { side, text: '' }
      this.#declared.set(declaredAs, entry)
      entry.text = schema.properties
        ? [
            ...(OTHER_IN_GITEA.includes(name) ? ["/** Forgejo's fields. Gitea answers with others. */"] : []),
            `interface ${declaredAs} {`,
            ...this.#fields(name, schema, side).map((field) => field.replace(/^/gm, '  ')),
            '}',
          ].join('\n')
        : `type ${declaredAs} = ${TYPES[name] ?? this.of(schema, side)}`
    }
    return declaredAs
  }

  /**
   * @param {string} name
   * @param {Schema} schema
   * @param {Side} side
   */
  #fields(name, schema, side) {
    const required = this.requiredKeys(schema, name)
    return Object.entries(schema.properties ?? {}).map(([field, value]) => {
      const [key, type] = [asKey(field), TYPES[`${name}.${field}`] ?? this.of(value, side)]
      const note = NOTES[`${name}.${field}`]
      if (side === 'request') {
        return comment(note) + (required.includes(field) ? `${key}: ${type}` : `${key}?: ${type} | NotGiven`)
      }
      const isIn = (/** @type {Record<string, string>} */ table) => fieldsIn(table, name)?.includes(field)
      const mark = isIn(FORGEJO_ONLY) || isIn(OMITTED) ? '?' : ''
      return `${comment(note, isIn(FORGEJO_ONLY) && 'Forgejo only.')}${key}${mark}: ${type}${isIn(NULLABLE) ? ' | null' : ''}`
    })
  }
}
