import {
  addDoorBlocker,
  addSystem,
  damageSystem,
  installCheats,
  installCore,
  installGameplay,
  isDoorwayOccupied,
  on,
  replicateEvent,
  Respawned,
  type CoreOptions,
} from '@bitplay/gameplay'
import { addLevel, type Level } from '@bitplay/levels'
import { createWorld } from 'bitecs'
import { createBotComponent } from '../bots/bot.ts'
import { runBots } from '../bots/run-bots.ts'
import { NavGrid } from '../bots/nav-grid.ts'
import type { Arena } from './arena.ts'
import { createPilot, registerControls, runPilots } from './controls.ts'
import { enterLife } from './fighters.ts'
import { avoidGrenades, installGrenades } from './grenades.ts'
import { Fired } from './gun.ts'
import { createHunger, runHunger } from './hunger.ts'
import { installItems } from './items.ts'
import { recordMatch } from './record.ts'
import { measureSpawns } from './spawn-quality.ts'
import { createTally, keepTally } from './tally.ts'

/** Seconds in one step. */
export const TICK = 1 / 30
const BODY_RADIUS_METRES = 0.4

/** With no limit on how far below the best it may score, every free start is a candidate. */
const ANY_FREE_START = { preferHidden: false, scoring: { pickTolerance: Infinity } }

export interface ArenaOptions {
  seed: string
  /** Whether bots appear at any free start or respawn point, as in a game without bitplay. Default false. */
  randomStarts?: boolean
  /** Whether spawns take no heed of lit grenades. Random starts never do. Default false. */
  ignoreGrenades?: boolean
  /** False for a client's copy, which only shows what the server decides. Default true. */
  authority?: boolean
  /** Whose cheats the authority grants. Default: nobody's. */
  mayCheat?: (player: number) => boolean
}

/** Builds a world on a level, with the arena's rules and nobody in it. */
export function createArena(
  level: Level,
  { seed, randomStarts = false, ignoreGrenades = false, authority = true, mayCheat = () => false }: ArenaOptions,
): Arena {
  const world = createWorld()
  const core: CoreOptions = { seed, authority, up: 'z', unitsPerMetre: level.tileSize }
  const play = installGameplay(world, {
    core,
    respawn: { delay: 3, autoRespawn: true, autoRespawnDelay: 30, rule: { type: randomStarts ? 'random' : 'safest' } },
    spawning: randomStarts ? ANY_FREE_START : {},
    deathBags: { lifetime: 45 },
  })
  installItems(world, level)
  const arena: Arena = {
    world,
    play,
    level,
    placed: addLevel(world, level),
    metre: level.tileSize,
    nav: createNavGrid(level, core),
    Bot: createBotComponent(world),
    Grenade: installGrenades(world),
    Hunger: createHunger(world),
    Pilot: createPilot(world),
    Match: recordMatch(world, level, seed),
    Tally: createTally(world),
  }
  if (!randomStarts && !ignoreGrenades) avoidGrenades(world, arena.Grenade)
  registerControls(arena)
  replicateEvent(world, Fired)
  installCheats(world, { mayUse: mayCheat })
  if (authority) referee(arena)
  return arena
}

/** What only the authority runs. */
function referee(arena: Arena): void {
  const { world } = arena
  addSystem(world, () => runBots(arena), { before: damageSystem })
  addSystem(world, () => runPilots(arena), { before: damageSystem })
  runHunger(world, arena.Hunger)
  keepTally(world, arena.Tally)
  measureSpawns(world, arena.Tally)
  addDoorBlocker(world, (door) => isDoorwayOccupied(world, door))
  on(world, Respawned, ({ character }) => enterLife(arena, character))
}

function createNavGrid(level: Level, core: CoreOptions): NavGrid {
  const walls = createWorld()
  installCore(walls, core)
  addLevel(walls, { ...level, starts: [], points: [], doors: [], pickups: [] })
  return new NavGrid(walls, level, BODY_RADIUS_METRES * level.tileSize)
}
