import * as play from 'bitplay'
import { rowsOf, stepAfter, type Row } from './row.ts'
import { HOME, type Scene } from './scene.ts'

const none = (): [] => []
const hero = (s: Scene): [number] => [s.hero]
const restore = (s: Scene): void => s.restoreHero()
const hit = (s: Scene): [number, { amount: number; source: number }] => [s.hero, { amount: 1, source: s.foe }]
const BLAST = { position: HOME, radius: 5, amount: 1 }
const POISON = { effect: 'poison', duration: 1 }

function hurt(s: Scene): number {
  play.applyDamage(s.world, ...hit(s))
  return s.hero
}

function dead(s: Scene): number {
  play.kill(s.world, s.hero)
  return s.hero
}

const bag = (s: Scene): [number, number] => {
  play.revive(s.world, dead(s))
  return [s.hero, play.getDeathBags(s.world, s.hero)[0].bag]
}

/** A row for a system that has something queued. */
function systemAfter(
  linear: Row['linear'],
  name: string,
  queue: (s: Scene) => unknown,
  system: (world: Scene['world']) => void,
): Row {
  const prepare = (s: Scene) => {
    queue(s)
    return () => system(s.world)
  }
  return { name: `${system.name} after ${name}`, linear, prepare, undo: restore }
}

const drain = (s: Scene): void => {
  s.step()
  restore(s)
}

const combat = [
  ...rowsOf([], {
    addDamageRule: () => [({ amount }) => amount],
    addLethalHook: () => [() => 0],
    addActionVeto: () => [() => undefined],
    checkCanAct: hero,
    getCredit: hero,
    isDowned: hero,
    refreshStats: hero,
    setHealth: (s) => [s.hero, 50],
    addHealth: (s) => [s.scrap()],
    applyBlast: () => [BLAST],
    applyDamage: hit,
    attributeTo: (s) => [s.scrap(), s.hero],
    checkDamage: hit,
    configureHealth: (s) => [s.hero, { shieldDelay: 3 }],
    effectSystem: none,
    explainDamage: hit,
    getHealth: hero,
    getShield: hero,
    heal: (s) => [hurt(s), 1],
    isAlive: hero,
    isInvulnerable: hero,
    onAttack: () => [() => {}],
    onDeath: () => [() => {}],
    onRevival: () => [() => {}],
    regenSystem: none,
    setInvulnerable: (s) => [s.hero, 0],
  }),
  ...rowsOf([], { queueDamage: hit, queueBlast: () => [BLAST] }, drain),
  systemAfter([], 'a hit', (s) => play.queueDamage(s.world, ...hit(s)), play.damageSystem),
  systemAfter([], 'a blast', (s) => play.queueBlast(s.world, BLAST), play.damageSystem),
  ...rowsOf(['effects'], {
    applyEffect: (s) => [s.hero, POISON],
    checkEffect: (s) => [s.hero, POISON],
    getEffects: hero,
    removeEffects: (s) => (play.applyEffect(s.world, s.hero, POISON), [s.hero, 'poison']),
  }),
  ...rowsOf(['effects', 'stacks'], { kill: hero, reportDeath: hero }, restore),
  ...rowsOf([], { revive: (s) => [dead(s)] }, restore),
]

const spawning = [
  ...rowsOf([], {
    addSpawnTerm: () => [() => 0],
    addSpawnVeto: () => [() => false],
    addStart: (s) => [s.scrap(), { position: HOME }],
    getSpawnTags: hero,
    onSpawn: () => [() => {}],
    openCrowd: none,
    setSpawnTags: (s) => [s.hero, ['class.pilot']],
    setStart: (s) => [s.start, { enabled: true }],
  }),
  ...rowsOf(['starts'], { spawn: hero, findBestStarts: hero, explainSpawn: hero, getStarts: none }, restore),
  ...rowsOf([], { queueSpawn: hero }, drain),
  systemAfter(['starts'], 'one is queued', (s) => play.queueSpawn(s.world, s.hero), play.spawnSystem),
]

const respawn = [
  ...rowsOf([], {
    addRespawn: (s) => [play.addCharacter(s.world, s.scrap())],
    addRespawnPoint: (s) => [s.scrap(), { id: s.name(), position: HOME }],
    defineRespawnRule: (s) => [s.name(), (points) => points[0]],
    endSpawnProtection: hero,
    getDeathBags: hero,
    getLives: hero,
    getRespawnState: hero,
    getRespawnWait: hero,
    getSpawnProtection: hero,
    grantLives: hero,
    isAwaitingRespawn: hero,
    setLives: (s) => [s.hero, Infinity],
    setRespawnPoint: () => ['point0', { enabled: true }],
  }),
  ...rowsOf(['points'], { getRespawnPoints: none, getSelectableRespawnPoints: hero }),
  ...rowsOf(
    [],
    {
      respawn: (s) => [dead(s), { force: true }],
      requestRespawn: (s) => (dead(s), play.step(s.world, 5), [s.hero]),
    },
    restore,
  ),
  ...rowsOf([], { queueRespawn: (s) => [dead(s), { force: true }] }, drain),
  systemAfter([], 'one is queued', (s) => play.queueRespawn(s.world, dead(s), { force: true }), play.respawnSystem),
  ...rowsOf(['stacks'], { takeAll: bag }, restore),
  stepAfter('a death', ['stacks', 'effects'], dead, drain),
]

export const lifeRows: readonly Row[] = [...combat, ...spawning, ...respawn]
