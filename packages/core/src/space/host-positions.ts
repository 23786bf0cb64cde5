import type { Position, Vec3 } from '@bitplay/rules'
import { addComponent, hasComponent, removeComponent, type World } from 'bitecs'
import { checkValue } from '../checks/checks.ts'
import { isRecord } from '../checks/values.ts'

/** How bitplay reads and moves the entities whose positions the host keeps. */
export interface Positions {
  /** Fills `out` with the entity's feet, or returns them. Returns `false` for one that is nowhere. It must change nothing. */
  get(eid: number, out: Vec3, world: World): Position | boolean | void
  /** Moves the entity, as a spawn does. `yaw` is `undefined` when its heading should stay. Copy `position` to keep it. */
  set(eid: number, position: Readonly<Vec3>, yaw: number | undefined, world: World): void
  /** Makes the entity be nowhere again, when its first placing is rolled back. Default: it stays where it was put. */
  unset?(eid: number, world: World): void
}

/** A bitECS component of the host's, with one array for each coordinate. */
export interface PositionColumns {
  /** By entity id, as are `y` and `z`. */
  readonly x: Record<number, number>
  readonly y: Record<number, number>
  /** Default: none, and `z` reads 0. */
  readonly z?: Record<number, number>
}

/**
 * `positions` for the host's own `{ x, y, z? }` component. An entity is placed while it has that component,
 * which `setPosition` and a spawn add: writing to the columns alone does not place it.
 */
export function columnPositions(columns: PositionColumns): Positions {
  checkValue('columnPositions', 'the component', columns, {
    expected: 'an object with the arrays x and y',
    test: (value) => isRecord(value) && typeof value.x === 'object' && typeof value.y === 'object',
  })
  return {
    get(eid, out, world) {
      if (!hasComponent(world, eid, columns)) return false
      out[0] = columns.x[eid]
      out[1] = columns.y[eid]
      out[2] = columns.z?.[eid] ?? 0
      return true
    },
    set(eid, position, _yaw, world) {
      columns.x[eid] = position[0]
      // A typed array drops a write past its end without a word.
      if (columns.x[eid] === undefined) throw new Error(`columnPositions: the columns are too short for entity ${eid}`)
      columns.y[eid] = position[1]
      if (columns.z) columns.z[eid] = position[2]
      addComponent(world, eid, columns)
    },
    unset: (eid, world) => removeComponent(world, eid, columns),
  }
}
