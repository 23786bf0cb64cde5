import type { World } from 'bitecs'
import { checkOptions, checkValue, is, type Checks } from '../checks/checks.ts'
import type { Declared } from '../storage/declaration.ts'
import { storeIn } from '../storage/store.ts'
import { coreState } from '../world.ts'

/** The options of `follow`. */
export interface FollowOptions {
  /** Also runs when `edit` announces a direct write. That is before the write: only mark the row. Default false. */
  edits?: boolean
  /**
   * For an index of components by `who`: also runs for the entity's character or controller, and for whoever gains or
   * loses one, or becomes or ceases to be a character. Default false.
   */
  partners?: boolean
}

const CHECKS: Checks<FollowOptions> = { edits: is.boolean, partners: is.boolean }

/**
 * Keeps something of yours in step with tables. `follower` runs at once after a row came, went or was written, also by
 * a rollback, a load or the server. It may run inside a bitECS observer, and more often than rows change: read, and
 * change nothing but your index. Returns the function that stops it.
 */
export function follow(
  world: World,
  tables: Declared | readonly Declared[],
  follower: (row: number) => void,
  options: FollowOptions = {},
): () => void {
  const { partners } = coreState(world).players
  checkValue('follow', 'the follower', follower, is.function)
  checkOptions('follow', options, CHECKS)
  const stores = [tables]
    .flat()
    .map((table) => storeIn(world, 'follow', table, options.partners ? 'component' : undefined))
  const notify = options.partners ? (eid: number): void => partners.visit(eid, follower) : follower
  const stops = stores.map((store) => store.followers.add(notify))
  if (options.edits) stops.push(...stores.map((store) => store.editFollowers.add(notify)))
  if (options.partners) stops.push(partners.onChanged.add(follower))
  return () => stops.forEach((stop) => stop())
}
