import {
  bool,
  createComponent,
  createPool,
  data,
  deadline,
  entity,
  f64,
  oneOf,
  setup,
  tag,
  u32,
  type Component,
  type Part,
  type Pool,
  type Values,
} from '@bitplay/core'
import { checked, handleOf, is, type Handle, type Members, type PoolHandle } from '@bitplay/core/plugin'
import type { World } from 'bitecs'

/** The fields of `Station`. */
export const STATION = {
  /** The tags that recipes ask for. */
  kinds: setup(checked(data<readonly string[]>([]), is.listOf(is.tag))),
}

/** A place to craft at. */
export type StationComponent = Component<typeof STATION>

const PARTS = checked(data<readonly Part[]>([]), is.parts)

const CRAFTER = { lastId: u32() }

/** A craft has its own copy of what was paid for, so that an update may change or remove the recipe. */
const CRAFT = {
  id: u32(),
  recipe: tag(),
  state: oneOf(['queued', 'running', 'finished', 'cancelled']),
  seconds: f64(0, { min: 0 }),
  rewards: PARTS,
  refunds: PARTS,
  station: entity(),
  /** Whether the crafter's character paid. Each of the two may have an inventory. */
  byCharacter: bool(),
  /** An escrow, or 0 if it cost no items. */
  materials: entity(),
}

type CraftFields = typeof CRAFT & { endsAt: ReturnType<typeof deadline> }

export type CraftRow = Values<CraftFields>

export interface CraftTables {
  readonly Crafter: Component<typeof CRAFTER>
  readonly crafters: Handle
  /** A crafter's rows are its queue, oldest first. */
  readonly Crafts: Pool<CraftFields>
  readonly crafts: PoolHandle
  readonly stations: Members
}

export function createCraftTables(
  world: World,
  Station: StationComponent,
  onDue: (world: World, row: number) => void,
): CraftTables {
  const options = { replicate: 'owner', copy: false } as const
  const Crafter = createComponent(world, 'economy.crafter', CRAFTER, options)
  const fields = { ...CRAFT, endsAt: deadline(onDue) }
  const Crafts = createPool(world, 'economy.crafts', fields, { ...options, partOf: Crafter })
  return {
    Crafter,
    crafters: handleOf(world, Crafter),
    Crafts,
    crafts: handleOf(world, Crafts),
    stations: handleOf(world, Station).members(),
  }
}
