import {
  bool,
  createComponent,
  data,
  deadline,
  detach,
  f64,
  getTime,
  oneOf,
  setup,
  tag,
  text,
  u32,
  type Component,
  type Values,
} from '@bitplay/core'
import { is, mustBe, RETRY_SECONDS } from '@bitplay/core/plugin'
import { roundTime, type RespawnRule, type RespawnStatus } from '@bitplay/rules'
import type { World } from 'bitecs'
import { findRuleFault } from './points/rule-checks.ts'
import type { RespawnSettings } from './settings.ts'
import { respawnState } from './state.ts'

export const TAGS = is.listOf(is.tag)
const LIVES_RANGE = { min: 0, max: Infinity }
export const LIVES = is.orInfinity(is.integer(0, Number.MAX_SAFE_INTEGER))

/** Sets the retry first, so that no save, rollback or throwing hook leaves a player dead for good. Success clears it. */
function markDue(world: World, controller: number): void {
  const { due, handle, columns } = respawnState(world)
  handle.edit(controller)
  columns.autoAt.set(controller, roundTime(getTime(world) + RETRY_SECONDS))
  handle.changed(controller)
  due.add(controller)
}

/** The fields of `RespawnState`. Those that `RespawnStatus` has too mean the same. */
const RESPAWN_STATE = {
  phase: oneOf(['alive', 'dead']),
  diedAt: f64(Infinity, { min: 0 }),
  readyAt: f64(Infinity, { min: 0 }),
  autoAt: deadline(markDue),
  deaths: u32(),
  lives: f64(Infinity, LIVES_RANGE),
  /** Why the latest try at an automatic respawn was refused, or `''`. */
  failure: tag(),
  lastPoint: text(),
  /** Whether the three fields below hold the place of its last death. */
  hasDeathPlace: bool(),
  deathX: f64(),
  deathY: f64(),
  deathZ: f64(),
  /** Its own rule, or `null` for the world's. */
  rule: setup(data<RespawnRule>()),
}

/** The fields of `RespawnPoint`, as `RespawnPointOptions` describes them. */
const RESPAWN_POINT = {
  id: setup(text()),
  name: setup(text()),
  tags: setup(data<readonly string[]>([])),
  team: tag(),
  enabled: bool(true),
  selectable: bool(true),
}

/** The name and tags that play gave a point; `''` and `null` leave set-up's. Apart, so that a load restores them. */
const POINT_LABEL = { name: text(), tags: data<readonly string[]>() }

/** The fields of `SpawnProtection`. */
const SPAWN_PROTECTION = {
  /** The stamp at which it ends; `Infinity` for never. */
  until: deadline((world, character) => detach(world, character, respawnState(world).installed.SpawnProtection)),
}

const QUEUED = { point: text(), force: bool() }
const LAST_SPAWN = { x: f64(), y: f64(), z: f64() }

/** On a player or an AI controller: whether it is dead, since when, and how long it waits. */
type RespawnStateComponent = Component<typeof RESPAWN_STATE>
/** On a character while it is protected. `watch` it to draw a shield. */
type SpawnProtectionComponent = Component<typeof SPAWN_PROTECTION>
/** A place to come back at. Its position is in core's `Transform`; `name` and `tags` are those of set-up. */
type RespawnPointComponent = Component<typeof RESPAWN_POINT>

/** The components and settings of respawn in one world. */
export interface Respawn {
  /** On each player or AI that respawns. `getRespawnState` reads it. */
  readonly RespawnState: RespawnStateComponent
  /** On each point. `getRespawnPoints` reads it. */
  readonly RespawnPoint: RespawnPointComponent
  /** On a character while it is protected. */
  readonly SpawnProtection: SpawnProtectionComponent
  /** What it was installed with, and the defaults for the rest. */
  readonly settings: RespawnSettings
}

/** Respawn's declared state in one world. */
export interface RespawnTables {
  readonly installed: Respawn
  /** What `queueRespawn` asked for. */
  readonly Queued: Component<typeof QUEUED>
  /** Where a controller last entered the world, by a spawn or a respawn. */
  readonly LastSpawn: Component<typeof LAST_SPAWN>
  readonly PointLabel: Component<typeof POINT_LABEL>
}

export function createTables(world: World, settings: RespawnSettings): RespawnTables {
  const fields = { ...RESPAWN_STATE, lives: f64(settings.lives, LIVES_RANGE) }
  const installed: Respawn = Object.freeze({
    RespawnState: createComponent(world, 'respawn.state', fields, { replicate: 'owner', validate: validateState }),
    RespawnPoint: createComponent(world, 'respawn.point', RESPAWN_POINT, {
      replicate: 'all',
      copy: false,
      validate: validatePoint,
    }),
    SpawnProtection: createComponent(world, 'respawn.protection', SPAWN_PROTECTION, { replicate: 'all' }),
    settings,
  })
  return {
    installed,
    Queued: createComponent(world, 'respawn.queued', QUEUED, { copy: false }),
    LastSpawn: createComponent(world, 'respawn.last-spawn', LAST_SPAWN),
    PointLabel: createComponent(world, 'respawn.point-label', POINT_LABEL, {
      replicate: 'all',
      validate: validateLabel,
    }),
  }
}

function validateState(state: Values<typeof RESPAWN_STATE>): string | undefined {
  return findStatusFault(state) ?? (state.rule === null ? undefined : findRuleFault(state.rule))
}

export function findStatusFault(status: Omit<RespawnStatus, 'deathPlace'>): string | undefined {
  const { phase, diedAt, readyAt, autoAt, lives } = status
  if (!LIVES.test(lives)) return mustBe('lives', LIVES.expected, lives)
  if (lives === 0 && (phase === 'alive' || autoAt < Infinity)) return 'one without lives is dead, and stays so'
  if (phase === 'alive' && Math.min(diedAt, readyAt, autoAt) < Infinity) return 'the living have no stamps'
  if (phase === 'dead' && (diedAt === Infinity || readyAt < diedAt)) return 'a wait must begin at a death'
  return undefined
}

function validateLabel({ tags }: Values<typeof POINT_LABEL>): string | undefined {
  return tags === null || TAGS.test(tags) ? undefined : mustBe('tags', TAGS.expected, tags)
}

function validatePoint({ id, tags }: Values<typeof RESPAWN_POINT>): string | undefined {
  if (id === '') return mustBe('id', is.name.expected, id)
  return TAGS.test(tags) ? undefined : mustBe('tags', TAGS.expected, tags)
}
