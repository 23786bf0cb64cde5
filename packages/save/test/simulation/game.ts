import * as play from '@bitplay/gameplay'
import { addEntity, createWorld, type World } from 'bitecs'
import { addWeaponRules } from './actions/weapons.ts'
import { Books, ITEMS } from './books.ts'
import { Dice } from '@bitplay/testing/engine'
import { addEconomyRules } from './economy.ts'
import { addLevelRules } from './level.ts'
import { addMatchRules, recountAfterResets } from './match.ts'
import { declareOwnState } from './own-state.ts'
import type { Poison } from './poison.ts'

/** What the listeners throw on purpose. */
export const SABOTAGE = new Error('A listener threw on purpose')

const EVENT_FAMILIES = [
  'core',
  'teams',
  'combat',
  'interaction',
  'inventory',
  'spawning',
  'respawn',
  'locks',
  'economy',
  'weapons',
  'match',
]

/** What each callback of the game passes its answer through. It is the moment at which a meddler may ask questions. */
export type Meddle = <Answer>(kind: string, answer: Answer) => Answer

/** One world with every package installed. */
export interface Game {
  readonly world: World
  readonly parts: play.Gameplay
  readonly own: ReturnType<typeof declareOwnState>
  readonly Omen: ReturnType<typeof addEconomyRules>
  readonly books: Books
  /** While true, the first listener of every event throws. */
  sabotaged: boolean
  /** Whether it spares the checks that take long. */
  readonly quick: boolean
  /** Where the host keeps positions, if it does. */
  readonly hostColumns: Record<'x' | 'y' | 'z', number[]> | undefined
  readonly meddle: Meddle
  onCallback?: (kind: string) => void
  /** Set while some numbers are not finite. */
  poison?: Poison
}

/** A character with all that one can have, placed nowhere. */
export function createBody(world: World): number {
  const body = play.addCharacter(world, addEntity(world))
  play.addHealth(world, body, { shield: 20, shieldDelay: 1, regen: 2 })
  play.addInventory(world, body, { slots: 8, maxWeight: 20 })
  play.addEquipment(world, body, { slots: { torso: ['armour'], back: ['pack'] }, carried: play.random(world) < 0.5 })
  play.addTrigger(world, body)
  return body
}

/** The settings that a seed stands for. Any four seeds in a row differ in respawn mode, waves, lives and positions. */
function settingsFor(seed: number, { debug, ...core }: play.CoreOptions, meddle: Meddle): play.GameplayOptions {
  const dice = new Dice(`settings ${seed}`)
  return {
    core: { ...core, seed, debug: dice.chance(0.25) && debug, moves: dice.pick(['anytime', 'announced']) },
    combat: { friendlyFire: dice.pick([0, 0.5]) },
    respawn: {
      mode: seed % 2 === 0 ? 'revive' : 'restart',
      createCharacter: (world) => meddle('createCharacter', createBody(world)),
      delay: dice.pick([0, 0.5]),
      autoRespawn: dice.chance(0.7),
      autoRespawnDelay: 2,
      waveInterval: seed % 3 === 0 ? 3 : 0,
      teamWaveIntervals: dice.pick<Record<string, number>>([{}, { 'team.blue': 2 }]),
      lives: seed % 5 < 3 ? 2 : Infinity,
      protection: dice.pick([0, 0.5]),
      rule: { type: dice.pick(['nearest', 'random', 'lastUsed', 'safest', 'newest']) },
    },
    deathBags: {
      lifetime: dice.pick([4, 15]),
      publicAfter: dice.pick([0, 2]),
      keepTags: dice.pick([[], ['key']]),
      createBag: (world) => meddle('createBag', addEntity(world)),
    },
    teams: { squads: dice.chance(0.5) },
    locks: { doorsBlock: dice.chance(0.5) },
  }
}

function hostPositions(columns: play.PositionColumns, meddle: Meddle): play.Positions {
  const host = play.columnPositions(columns)
  return { ...host, get: (eid, out, world) => meddle('host position', host.get(eid, out, world)) }
}

/** A world with the seed's settings, declarations and rules, and no entities. */
export function createGame(seed: number, { authority = true, quick = false } = {}): Game {
  const world = createWorld()
  // Callbacks run during the installs, before the rest of the game is there.
  const state: Pick<Game, 'sabotaged' | 'onCallback' | 'poison'> = {
    sabotaged: false,
    onCallback: undefined,
    poison: undefined,
  }
  const meddle: Meddle = (kind, answer) => (state.onCallback?.(kind), answer)
  const hostColumns = seed % 4 < 2 ? undefined : { x: [], y: [], z: [] }
  const positions = hostColumns && hostPositions(hostColumns, meddle)
  const report = (finding: string) => {
    // The fuzzer's saves may name a loot table that the game lacks, which is rightly reported.
    if (finding.includes('No loot table')) return
    if (!state.poison || !finding.includes('must be')) throw new Error(finding)
  }
  const parts = play.installGameplay(
    world,
    settingsFor(seed, { authority, positions, debug: !quick && report }, meddle),
  )
  for (const [item, options] of Object.entries(ITEMS)) play.defineItem(world, item, options)
  addLevelRules(world)
  addWeaponRules(world)
  if (seed % 3 !== 0) play.installDowned(world, { bleedOut: 3, reviveTime: 0.5 })
  const Omen = addEconomyRules(world)
  addMatchRules(world, seed, meddle)
  play.addPlacementRule(world, ({ item, slot }) => meddle('placement rule', item !== 'rod' || slot !== 1))
  // Before the books listen, so that those go wrong if a throw stops later listeners.
  for (const family of EVENT_FAMILIES) {
    play.on(world, family, () => {
      if (state.sabotaged) throw SABOTAGE
    })
  }
  const own = declareOwnState(world, meddle)
  return Object.assign(state, {
    world,
    parts,
    own,
    Omen,
    books: recountAfterResets(world, new Books(world)),
    quick,
    hostColumns,
    meddle,
  })
}
