// From what a caller gives to text, for the formats that are text.

import { mustBe, show } from '@bitplay/core/plugin'
import { getEncoding } from 'encoding-sniffer/sniffer'
import { isGlb } from '../gltf/container.ts'
import type { LevelSource } from '../level.ts'
import type { Budget } from './budget.ts'
import { decodeText } from './decode.ts'
import { fail, type Where } from './faults.ts'

/** Gives a file by its path from the folder of the one that was read, or nothing if there is no such file. */
export type Resolve = (path: string) => LevelSource | undefined | null | Promise<LevelSource | undefined | null>

/** A file that is being opened. */
export interface Opening {
  /** What it should be, such as `map`. */
  readonly kind: string
  readonly where: Where
  readonly budget: Budget
  /** Refuses it for not being that. */
  readonly reject: (cause: string) => never
}

/** The file's text, without a byte-order mark or white space at its ends. */
export function textOf(source: unknown, { kind, where, budget, reject }: Opening): string {
  if (!isSource(source)) return reject(mustBe(`the ${kind}`, "its file's text, as a string, or its bytes", source))
  budget.spend('characters', typeof source === 'string' ? source.length : source.byteLength, where)
  if (isGlb(source)) refuseFormat('glTF', where)
  const text = toText(source) ?? reject(`this is not UTF-8 text; save the ${kind} as UTF-8`)
  return text.trim() || reject('the file is empty')
}

const READERS = { glTF: 'readGltf', LDtk: 'readLdtk', Tiled: 'readTiled' }

export function refuseFormat(format: keyof typeof READERS, where: Where): never {
  fail('levels.unsupported', where, `this is ${format}, which ${READERS[format]} reads`)
}

/** The editor that wrote a JSON file. */
export function formatOf(root: Readonly<Record<string, unknown>>): keyof typeof READERS | undefined {
  if (root.layers !== undefined) return 'Tiled'
  if (root.jsonVersion !== undefined || root.layerInstances !== undefined) return 'LDtk'
  return typeof root.asset === 'object' && root.asset !== null ? 'glTF' : undefined
}

/** Parses a file, and refuses it if the parser throws a `SyntaxError`. `what` completes "this is not ...". */
export function parseText(what: string, syntax: 'XML' | 'JSON', { reject }: Opening, parse: () => unknown): unknown {
  try {
    return parse()
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error
    const detail = error.message.replace(/[\s\p{C}]+/gu, ' ').slice(0, 200)
    return reject(`this is not ${what}: it is not valid ${syntax} (${detail})`)
  }
}

/** How often any of the signs stands in a text: enough to tell what parsing it would cost. */
export function countSigns(text: string, ...signs: string[]): number {
  let count = 0
  for (const sign of signs) for (let at = text.indexOf(sign); at >= 0; at = text.indexOf(sign, at + 1)) count++
  return count
}

/** Asks for a linked file. `reader` is the call whose option `resolve` is. */
export async function askFor(
  resolve: Resolve | undefined,
  path: string,
  { reader, kind, where }: { reader: string; kind: string; where: Where },
): Promise<LevelSource> {
  let cause = resolve ? 'resolve gave nothing for it' : `give ${reader} a resolve option that reads it`
  try {
    const source = await resolve?.(path)
    if (source !== undefined && source !== null) return source
  } catch (error) {
    cause = error instanceof Error ? error.message : show(error)
  }
  fail('levels.missing', where, `the ${kind} ${show(path)} is missing: ${cause}`)
}

function isSource(source: unknown): source is LevelSource {
  return typeof source === 'string' || source instanceof Uint8Array || source instanceof ArrayBuffer
}

function toText(source: LevelSource): string | undefined {
  if (typeof source === 'string') return source
  const bytes = new Uint8Array(source)
  // Enough for a byte-order mark or an XML declaration. Further on, HTML in a property could pass for one.
  return decodeText(bytes, getEncoding(bytes, { defaultEncoding: 'utf-8', maxBytes: 100 }))
}
