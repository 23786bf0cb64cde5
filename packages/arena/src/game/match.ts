import {
  addDoorBlocker,
  addSystem,
  damageSystem,
  installCheats,
  installCore,
  installDowned,
  installGameplay,
  isDoorwayOccupied,
  on,
  replicateEvent,
  Respawned,
  TEAM_ENEMY,
  type CoreOptions,
} from '@bitplay/gameplay'
import { addLevel, type Level } from '@bitplay/levels'
import { addCapturePoint, addFlag, RoundStarted } from '@bitplay/match'
import { createWorld } from 'bitecs'
import { createBotComponent } from '../bots/bot.ts'
import { runBots } from '../bots/run-bots.ts'
import { NavGrid } from '../bots/nav-grid.ts'
import type { Arena } from './arena.ts'
import { registerControls } from './controls.ts'
import { enterLife, enterRematch } from './fighters.ts'
import { createHunger, runHunger } from './hunger.ts'
import { installItems, RIFLE } from './items.ts'
import { Left } from './leaving.ts'
import { BLUE, findFlags, installMode, RED, runMode, type Mode } from './modes.ts'
import { recordMatch } from './record.ts'
import { measureSpawns } from './spawn-quality.ts'
import { createStatistics, keepStatistics } from './statistics.ts'
import { installArmoury } from './weapons.ts'

/** Seconds in one step. */
export const TICK = 1 / 30
const BODY_RADIUS_METRES = 0.4

/** With no limit on how far below the best it may score, every free start is a candidate. */
const ANY_FREE_START = { preferHidden: false, scoring: { pickTolerance: Infinity } }

export interface ArenaOptions {
  seed: string
  /** Default `'tdm'`. A client need not know it: the flags come from the authority. */
  mode?: Mode
  /** Whether the match goes on whatever the score. Default false. */
  endless?: boolean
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
export function createArena(level: Level, options: ArenaOptions): Arena {
  const {
    seed,
    mode = 'tdm',
    endless = false,
    randomStarts = false,
    ignoreGrenades = false,
    authority = true,
  } = options
  const world = createWorld()
  const core: CoreOptions = { seed, authority, up: 'z', unitsPerMetre: level.tileSize }
  const play = installGameplay(world, {
    core,
    respawn: { delay: 3, autoRespawn: true, autoRespawnDelay: 30, rule: { type: randomStarts ? 'random' : 'safest' } },
    spawning: randomStarts ? ANY_FREE_START : {},
    deathBags: { lifetime: 90, keepTags: [RIFLE] },
  })
  installDowned(world, { bleedOut: 10, reviveTime: 2, reviveHealth: 50 })
  installMode(world, mode, endless)
  installItems(world, level)
  installArmoury(world, level.tileSize, !randomStarts && !ignoreGrenades)
  const arena: Arena = {
    world,
    play,
    level,
    placed: addLevel(world, furnish(level, mode), { addCapturePoint, addFlag }),
    metre: level.tileSize,
    nav: createNavGrid(level, core),
    Bot: createBotComponent(world),
    Hunger: createHunger(world),
    Match: recordMatch(world, level, seed, mode),
    Statistics: createStatistics(world),
  }
  registerControls(arena)
  replicateEvent(world, Left)
  installCheats(world, { mayUse: options.mayCheat ?? (() => false), teams: [RED, BLUE, TEAM_ENEMY] })
  if (authority) referee(arena, mode)
  return arena
}

/** What only the authority runs. */
function referee(arena: Arena, mode: Mode): void {
  const { world } = arena
  addSystem(world, () => runBots(arena), { before: damageSystem })
  runMode(arena, mode)
  runHunger(world, arena.Hunger)
  keepStatistics(world, arena.Statistics)
  measureSpawns(world, arena.Statistics)
  addDoorBlocker(world, (door) => isDoorwayOccupied(world, door))
  on(world, Respawned, ({ character }) => enterLife(arena, character))
  on(world, RoundStarted, () => enterRematch(arena))
}

/** The level as a mode plays it. The arena has no loot tables, so chests begin empty. */
function furnish(level: Level, mode: Mode): Level {
  const chests = level.chests?.map((chest) => ({ ...chest, loot: undefined }))
  return { ...level, chests, flags: mode === 'ctf' ? findFlags(level) : [] }
}

function createNavGrid(level: Level, core: CoreOptions): NavGrid {
  const walls = createWorld()
  installCore(walls, core)
  addLevel(walls, {
    ...level,
    starts: [],
    points: [],
    doors: [],
    pickups: [],
    zones: [],
    chests: [],
    capturePoints: [],
    flags: [],
  })
  return new NavGrid(walls, level, BODY_RADIUS_METRES * level.tileSize)
}
