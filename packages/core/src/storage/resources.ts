import type { World } from 'bitecs'
import { checkOptions } from '../checks/checks.ts'
import { coreState } from '../world.ts'
import { writeRow } from './access.ts'
import { TABLE_CHECKS, type Declared, type Resource, type TableOptions } from './declaration.ts'
import type { Fields, Values } from './fields.ts'
import { declareStore, storeIn } from './store.ts'

/** Declares state of which the world has one, such as the score. It begins with its fields' defaults. */
export function createResource<F extends Fields>(
  world: World,
  name: string,
  fields: F,
  options: TableOptions<F> = {},
): Resource<F> {
  checkOptions('createResource', options, TABLE_CHECKS)
  return declareStore(coreState(world), 'createResource', 'resource', name, fields, options).table as Resource<F>
}

/** A copy of a resource's fields, as plain values. */
export function readResource<F extends Fields>(world: World, resource: Declared<F, 'resource'>): Values<F> {
  return storeIn(world, 'readResource', resource, 'resource').read(0) as Values<F>
}

/** Changes some fields of a resource. Throws for a bad value, and then changes none. */
export function writeResource<F extends Fields>(
  world: World,
  resource: Declared<F, 'resource'>,
  values: Partial<Values<NoInfer<F>>>,
): void {
  writeRow(storeIn(world, 'writeResource', resource, 'resource'), 'writeResource', 0, values)
}
