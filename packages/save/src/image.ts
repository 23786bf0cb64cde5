import type { Field, Json } from '@bitplay/core'
import type { Timeline } from '@bitplay/core/engine'
import { at, pack, type Numbers } from './numbers.ts'

export type FieldKind = Field['kind']

/** One field's values: an entity's number, an index into `strings` or `json`, or else the number itself. */
export interface ImageColumn extends Numbers {
  readonly name: string
  readonly kind: FieldKind
}

export function columnOf(name: string, kind: FieldKind, values: Float64Array): ImageColumn {
  return { name, kind, ...pack(values) }
}

export interface ImageTable {
  readonly name: string
  readonly kind: 'component' | 'pool' | 'resource'
  readonly version: number
  /** By row: its entity's number, never falling. A resource has one row, of entity 0. */
  readonly owners: Uint32Array
  /** By name. */
  readonly columns: readonly ImageColumn[]
}

/**
 * A world's saved state without its entity ids and tag ids. Entities are numbered from 1, oldest first, and
 * everything else is sorted by name, so equal worlds have equal images however they were installed and built.
 */
export interface Image extends Timeline {
  /** Only in one player's export: how many there have been of that player, with this one. */
  readonly exportNumber?: number
  /** By entity number less one. */
  readonly serials: Float64Array
  readonly strings: readonly string[]
  readonly json: readonly Json[]
  readonly tables: readonly ImageTable[]
}

/** The table that stands for the positions that the host keeps. */
export const HOST_POSITIONS = 'core.host-position'

export function holdsStrings(kind: FieldKind): boolean {
  return kind === 'tag' || kind === 'text' || kind === 'oneOf'
}

const BOOLEANS = [false, true]

/** The list that the values of a kind of column are indexes into, if there is one. */
export function meaningsOf(image: Pick<Image, 'strings' | 'json'>, kind: FieldKind): readonly Json[] | undefined {
  if (kind === 'data') return image.json
  if (kind === 'bool') return BOOLEANS
  return holdsStrings(kind) ? image.strings : undefined
}

/** A value of an image as `read` would give it, except that an entity is its number. */
export function plainValue(image: Image, { kind, values }: ImageColumn, row: number): Json {
  const meanings = meaningsOf(image, kind)
  return meanings ? meanings[at(values, row)] : at(values, row)
}

/** The first index at which sorted `owners` has `entity`, or -1. */
export function findRow(owners: Uint32Array, entity: number): number {
  let low = 0
  for (let high = owners.length; low < high;) {
    const middle = (low + high) >>> 1
    if (owners[middle] < entity) low = middle + 1
    else high = middle
  }
  return low < owners.length && owners[low] === entity ? low : -1
}

/** One field of an entity's component, or `undefined` if it has none. */
function lookUp(image: Image, tableName: string, field: string, entity: number): Json | undefined {
  const table = image.tables.find(({ name }) => name === tableName)
  const column = table?.columns.find(({ name }) => name === field)
  const row = table ? findRow(table.owners, entity) : -1
  return column && row >= 0 ? plainValue(image, column, row) : undefined
}

/** Names an entity as its host would know it. */
export function describeEntity(image: Image, entity: number): string {
  if (entity === 0) return 'the world'
  const stableId = lookUp(image, 'core.stable-id', 'id', entity)
  if (stableId !== undefined) return JSON.stringify(stableId)
  const playerId = lookUp(image, 'core.player', 'id', entity)
  if (playerId !== undefined) return `player ${JSON.stringify(playerId)}`
  const controllers = image.tables.find(({ name }) => name === 'core.controller')
  const characters = controllers?.columns.find(({ name }) => name === 'character')
  const controller = characters && controllers?.owners.find((_, row) => at(characters.values, row) === entity)
  const ownerId = controller ? lookUp(image, 'core.player', 'id', controller) : undefined
  return ownerId === undefined ? `saved entity ${entity}` : `the character of player ${JSON.stringify(ownerId)}`
}
