import { engineOf } from '@bitplay/core/engine'
import { getAllEntities, type World } from 'bitecs'
import { expect } from 'vitest'
import { decodeSave } from '../src/format/decode.ts'
import { encodeSave } from '../src/format/encode.ts'
import { columnOf, type Image, type ImageColumn, type ImageTable } from '../src/image.ts'
import { checkLoadWorld, loadWorld, saveWorld, type LoadReason } from '../src/index.ts'

/** Why a load is refused, having checked that `checkLoadWorld` agrees and that the world is as it was. */
export function refusal(world: World, bytes: Uint8Array): { reason: LoadReason; message: string } {
  const snapshot = (): string => [saveWorld(world), getAllEntities(world), engineOf(world).tagNames].join(' ')
  const before = snapshot()
  const result = loadWorld(world, bytes)
  if (result.ok) throw new Error('The save was loaded.')
  expect(checkLoadWorld(world, bytes)).toEqual(result)
  expect(snapshot()).toBe(before)
  return result
}

/** A changed save under a good checksum. */
export function forge(bytes: Uint8Array, change: (image: Image) => Partial<Image>): Uint8Array {
  const image = decodeSave(bytes)
  // A constant column is read as one value, which is also how it is written.
  return encodeSave({ ...image, ...change(image) })
}

export function forgeTable(
  bytes: Uint8Array,
  name: string,
  change: (table: ImageTable) => Partial<ImageTable>,
): Uint8Array {
  return forge(bytes, ({ tables }) => ({
    tables: tables.map((table) => (table.name === name ? { ...table, ...change(table) } : table)),
  }))
}

export function forgeColumn(
  bytes: Uint8Array,
  table: string,
  field: string,
  values: number[],
  kind?: ImageColumn['kind'],
): Uint8Array {
  return forgeTable(bytes, table, ({ columns }) => ({
    columns: columns.map((column) =>
      column.name === field ? columnOf(field, kind ?? column.kind, Float64Array.from(values)) : column,
    ),
  }))
}
