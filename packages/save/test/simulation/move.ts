import { engineOf, type StoredTable } from '@bitplay/core/engine'
import { handleOf, isDestroyed, sortBySerial } from '@bitplay/core/plugin'
import * as play from '@bitplay/gameplay'
import { getAllEntities, type World } from 'bitecs'
import { savedStores } from '../../src/capture/entities.ts'
import { ITEM_NAMES } from './books.ts'
import { Dice } from '@bitplay/testing/engine'
import type { Game } from './game.ts'
import { ROOM } from './level.ts'

const BAD_VALUES = [-5, NaN, -Infinity, '3', null, {}]
const BAD_ENTITIES = [0, -1, 1.5, NaN, 1e6, undefined]
const BAD_SHARE = 0.02
const TEAMS = [
  'team.red',
  'team.blue',
  'team.green',
  'team.red.alpha',
  'team.red.bravo',
  'team.blue.alpha',
  'team.neutral',
]

const SAVED_TABLES = new WeakMap<World, StoredTable[]>()

/** In the order of declaring, which has the commonest first. All are declared before the first move. */
function savedTablesOf(world: World): StoredTable[] {
  if (!SAVED_TABLES.has(world)) {
    const saved = savedStores(engineOf(world))
    SAVED_TABLES.set(
      world,
      engineOf(world).tables.filter((table) => saved.includes(table)),
    )
  }
  return SAVED_TABLES.get(world)!
}

/** Something that a game does. It answers `undefined` if the world has nothing to do it to. */
export type Action = (move: Move) => play.Result | Promise<play.Result> | undefined

/**
 * Draws an action's arguments: mostly ones that make sense, and now and then a bad one. Entities are drawn by their
 * rank in age, so one seed makes the same move in equal worlds whose ids differ.
 */
export class Move extends Dice {
  readonly world: World

  constructor(
    readonly game: Game,
    seed: string,
  ) {
    super(seed)
    this.world = game.world
  }

  /** The entities with saved state, or with this component, oldest first. */
  all(component?: play.Component): number[] {
    const { world } = this
    if (component) return handleOf(world, component).list()
    const tables = savedTablesOf(world)
    return sortBySerial(
      world,
      getAllEntities(world).filter((eid) => tables.some((table) => table.hasRows(eid))),
    )
  }

  /** Mostly one of these; sometimes an entity of any kind, or none. */
  among(entities: readonly number[]): number {
    if (this.chance(BAD_SHARE)) return this.pick(BAD_ENTITIES) as number
    const eid = this.pick(entities.length === 0 || this.chance(BAD_SHARE) ? this.all() : entities) ?? 0
    // The packs of one that was just removed would still give up items, which the books have written off.
    return isDestroyed(this.world, eid) ? 0 : eid
  }

  having(component: play.Component): number {
    return this.among(this.all(component))
  }

  /** A player whose character is alive. */
  player(): number {
    return this.among(play.getPlayers(this.world).filter((player) => play.isAlive(this.world, player)))
  }

  /** Anything alive, named by itself or by its controller. */
  living(): number {
    const eid = this.among(this.all(this.game.parts.combat.Health).filter((one) => play.isAlive(this.world, one)))
    return (this.chance(0.3) && play.getController(this.world, eid)) || eid
  }

  /** A player or an AI that waits to respawn, if there is one. */
  dead(): number | undefined {
    const dead = this.all(this.game.parts.core.Controller).filter((eid) => play.isAwaitingRespawn(this.world, eid))
    return dead.length > 0 ? this.among(dead) : undefined
  }

  stackOf(who: number, fits: (stack: play.Stack) => boolean = () => true): play.Stack | undefined {
    const stack = this.pick(play.getStacks(this.world, who).filter(fits))
    return stack && { ...stack, id: this.orBad(stack.id) }
  }

  orBad<T>(value: T): T {
    return this.chance(BAD_SHARE) ? (this.pick(BAD_VALUES) as T) : value
  }

  count(max: number): number {
    return this.orBad(this.int(1, max))
  }

  item(): string {
    return this.orBad(this.pick(ITEM_NAMES))
  }

  team(): string {
    return this.pick(TEAMS)
  }

  place(): play.Vec3 {
    return [this.real(0, ROOM), 0, this.real(0, ROOM)]
  }

  walkUp(who: number, target: number): void {
    const at = play.getPosition(this.world, target)
    if (at) play.setPosition(this.world, who, [at[0] + this.real(-0.6, 0.6), 0, at[2] + this.real(-0.6, 0.6)])
  }
}
