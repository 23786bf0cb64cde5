import { refuse, type Json, type Refusal } from '@bitplay/core'
import { engineOf } from '@bitplay/core/engine'
import { show } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import { captureState, type Capture } from './capture/capture.ts'
import { SaveFault, type LoadReason } from './faults.ts'
import { decodeSave } from './format/decode.ts'
import { describeEntity, plainValue, type Image, type ImageTable } from './image.ts'

/** Where two worlds differ. Each pair holds the first world's side, then the second's. */
export interface WorldDifference {
  /** The entity's id in each world; 0 where there is none, as for a resource or the clock. */
  readonly entities: readonly [number, number]
  /** The component, pool or resource; `core.world` for the clock, the random state and the removed stable ids. */
  readonly component: string
  /** `''` when the entity has more rows of the component in one world; `values` then counts them. */
  readonly field: string
  /** An entity is given as its rank by age, from 1. */
  readonly values: readonly [Json | undefined, Json | undefined]
  /** All of this in a sentence. */
  readonly message: string
}

type Sides = readonly [first: string, second: string]

interface Finding extends Pick<WorldDifference, 'component' | 'field' | 'values'> {
  readonly entity: number
}

/** The first difference in what `hashWorld` covers, or `undefined` if there is none. Entities are paired oldest first. */
export function diffWorlds(first: World, second: World): WorldDifference | undefined {
  const [a, b] = [first, second].map((world) => captureState(engineOf(world)))
  return diffCaptures(a, b, ['the first world', 'the second'])
}

/**
 * `diffWorlds` for a world and an exact save, over the tables and fields that both know. The sentence calls them by
 * `sides`. It refuses bytes that are no save.
 */
export function diffWithSave(
  world: World,
  save: Uint8Array,
  sides: Sides,
): WorldDifference | Refusal<LoadReason> | undefined {
  let theirs: Image
  try {
    theirs = decodeSave(save)
  } catch (error) {
    if (error instanceof SaveFault) return refuse(error.reason, error.message)
    throw error
  }
  const ours = captureState(engineOf(world))
  const saved = { image: sharedWith(theirs, ours.image), entities: new Uint32Array(theirs.serials.length) }
  return diffCaptures({ ...ours, image: sharedWith(ours.image, theirs) }, saved, sides)
}

function sharedWith(image: Image, other: Image): Image {
  const tables = image.tables.flatMap((table) => {
    const twin = other.tables.find(({ name }) => name === table.name)
    const columns = table.columns.filter(({ name }) => twin?.columns.some((column) => column.name === name))
    return twin ? [{ ...table, columns }] : []
  })
  return { ...image, tables }
}

function diffCaptures(a: Capture, b: Capture, sides: Sides): WorldDifference | undefined {
  const names = new Set([...a.image.tables, ...b.image.tables].map(({ name }) => name))
  const findings = [...names].flatMap((name) => diffTable(a.image, b.image, name) ?? [])
  // One extra entity shifts all the later ones, so the oldest finding is the one that tells.
  const finding =
    findings.sort((x, y) => (x.entity || Infinity) - (y.entity || Infinity) || 0).at(0) ?? diffHead(a.image, b.image)
  return finding && describe(a, b, finding, sides)
}

function isSame(a: unknown, b: unknown): boolean {
  return typeof a === 'object' ? JSON.stringify(a) === JSON.stringify(b) : Object.is(a, b)
}

function diffHead(a: Image, b: Image): Finding | undefined {
  const field = (['time', 'seed', 'random', 'retired'] as const).find((key) => !isSame(a[key], b[key]))
  return field && { entity: 0, component: 'core.world', field, values: [a[field], b[field]] }
}

function diffTable(a: Image, b: Image, component: string): Finding | undefined {
  const [ours, theirs] = [a, b].map(({ tables }) => tables.find(({ name }) => name === component))
  const fields = new Set([...(ours?.columns ?? []), ...(theirs?.columns ?? [])].map(({ name }) => name))
  const readers = [...fields].map((field) => ({
    field,
    ours: reader(a, ours, field),
    theirs: reader(b, theirs, field),
  }))
  for (let row = 0; ; row++) {
    const owners = [ours?.owners[row] ?? Infinity, theirs?.owners[row] ?? Infinity]
    const entity = Math.min(...owners)
    if (entity === Infinity) return undefined
    if (owners[0] !== owners[1])
      return { entity, component, field: '', values: [countRows(ours, entity), countRows(theirs, entity)] }
    const differing = readers.find((sides) => !isSame(sides.ours(row), sides.theirs(row)))
    if (differing)
      return { entity, component, field: differing.field, values: [differing.ours(row), differing.theirs(row)] }
  }
}

function reader(image: Image, table: ImageTable | undefined, field: string): (row: number) => Json | undefined {
  const column = table?.columns.find(({ name }) => name === field)
  return (row) => column && plainValue(image, column, row)
}

function countRows(table: ImageTable | undefined, entity: number): number {
  return table?.owners.filter((owner) => owner === entity).length ?? 0
}

function describe(
  a: Capture,
  b: Capture,
  { entity, component, field, values }: Finding,
  sides: Sides,
): WorldDifference {
  const who = describeEntity(entity <= a.entities.length ? a.image : b.image, entity)
  const [ours, theirs] = values.map((value) => (typeof value === 'object' ? JSON.stringify(value) : show(value)))
  const what = field === '' ? `the number of ${component} rows` : `${component}.${field}`
  const message = `For ${who}, ${what} is ${ours} in ${sides[0]} and ${theirs} in ${sides[1]}.`
  return { entities: [a.entities[entity - 1] ?? 0, b.entities[entity - 1] ?? 0], component, field, values, message }
}
