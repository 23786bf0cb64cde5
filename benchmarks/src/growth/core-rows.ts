import * as play from 'bitplay'
import { hashWorld, loadWorld, saveWorld } from 'bitplay/save'
import { FRAME, TEAMS } from '../work.ts'
import { rowsOf, stepAfter, type Row } from './row.ts'
import { Ask, AXES, createEmpty, HOME, NEARBY, Ping, type Scene } from './scene.ts'

const none = (): [] => []
const hero = (s: Scene): [number] => [s.hero]
const body = (s: Scene): [number] => [s.body]
const pair = (s: Scene): [number, number] => [s.hero, s.foe]
const mark = (s: Scene): [number, Scene['tables']['Mark']] => [s.body, s.tables.Mark]
const note = (s: Scene): [number, Scene['tables']['Notes']] => [
  play.addRow(s.world, s.scrap(), s.tables.Notes),
  s.tables.Notes,
]
const succeed = (): [() => typeof play.OK] => [() => play.OK]
const STATE = AXES.filter((axis) => axis !== 'listeners')

const core = rowsOf([], {
  addCharacter: (s) => [s.scrap(), { position: HOME }],
  addObstacles: () => [{ isVisible: () => true }],
  addPlayer: (s) => [s.scrap(), { id: s.name() }],
  addRow: (s) => [s.scrap(), s.tables.Notes],
  addStatSource: () => [() => 0],
  addSystem: () => [() => {}],
  attach: (s) => [s.scrap(), s.tables.Mark],
  batch: succeed,
  castRay: () => [
    [-10, 1, 3],
    [10, 1, 3],
  ],
  checkExchange: (s) => [s.hero, { conditions: [play.inTeam(TEAMS[0])] }],
  defineCondition: (s) => [s.name(), () => true],
  defineCost: (s) => [s.name(), () => true],
  defineReward: (s) => [s.name(), () => true],
  destroy: (s) => [play.cloneEntity(s.world, s.foe)[0]],
  detach: (s) => [play.attach(s.world, s.scrap(), s.tables.Mark), s.tables.Mark],
  dryRun: succeed,
  edit: mark,
  findByStableId: () => ['body'],
  findGround: () => [HOME],
  findNear: () => [HOME, 10],
  explainStat: (s) => [s.body, 'armour'],
  findPlayer: () => ['hero'],
  getCharacter: hero,
  getController: body,
  getDelta: none,
  getEyePosition: hero,
  getLeftPlayPosition: hero,
  getLocalPlayer: none,
  getOwner: body,
  getPlayer: body,
  getPlayerId: body,
  getPosition: (s) => [s.hero, [0, 0, 0]],
  getRowOwner: note,
  getRows: (s) => [s.body, s.tables.Notes],
  getSerial: body,
  getStableId: body,
  getStat: (s) => [s.body, 'armour'],
  getTime: none,
  getYaw: hero,
  has: mark,
  hasRoom: () => [HOME, 1],
  isFree: () => [HOME, 1],
  isInPlay: hero,
  isVisible: () => [HOME, NEARBY],
  on: () => ['combat', () => {}],
  random: none,
  randomInt: () => [6],
  read: mark,
  readResource: (s) => [s.tables.Score],
  refreshAudiences: body,
  removeRow: note,
  request: (s) => [s.hero, Ask],
  runExchange: (s) => [s.hero, { conditions: [play.inTeam(TEAMS[0])] }],
  setCharacter: (s) => [s.scrap(), play.addCharacter(s.world, s.scrap())],
  setInPlay: (s) => [play.addCharacter(s.world, s.scrap(), { position: HOME }), false],
  setLocalPlayer: () => [0],
  setOwner: (s) => [s.scrap(), s.hero],
  setPosition: (s) => [play.addCharacter(s.world, s.scrap(), { position: HOME }), [30, 0, 30]],
  setStableId: (s) => [s.scrap(), s.name()],
  tagId: () => [TEAMS[0]],
  tagName: () => [1],
  transact: succeed,
  watch: (s) => [s.tables.Mark, {}],
  write: (s) => [...mark(s), { level: 1 }],
  writeResource: (s) => [s.tables.Score, { level: 1 }],
})

const teams = rowsOf([], {
  addTeam: (s) => [s.scrap(), { team: TEAMS[0] }],
  addTeamHook: (s) => [s.tables.Mark, { get: () => TEAMS[0] }],
  getRelation: pair,
  getTeam: body,
  // A team of one, however many the others have.
  getTeamMembers: () => ['team.t0'],
  getTeamRelation: () => [TEAMS[0], 'team.t0'],
  getTeamSource: body,
  isSameTeam: pair,
  joinSmallestTeam: (s) => [play.addTeam(s.world, s.scrap()), ['team.t0', 'team.t1']],
  setTeam: (s) => [play.addTeam(s.world, s.scrap()), TEAMS[2]],
  setTeamRelation: (s) => [
    'team.a',
    'team.b',
    play.getTeamRelation(s.world, 'team.a', 'team.b') === 'neutral' ? 'friendly' : 'neutral',
  ],
  teamAudience: pair,
})

const otherTeam = (s: Scene): string => TEAMS[play.getTeam(s.world, s.foe) === TEAMS[1] ? 2 : 1]

export const coreRows: readonly Row[] = [
  ...core,
  ...teams,
  ...rowsOf([], { cloneEntity: (s) => [s.foe] }, (s) =>
    play
      .findNear(s.world, [1, 0, 2], 0)
      .slice(1)
      .map((eid) => s.scrap(eid)),
  ),
  ...rowsOf([], { createPlayer: (s) => [{ id: 'guest', character: play.addCharacter(s.world, s.scrap()) }] }, (s) =>
    s.scrap(play.findPlayer(s.world, 'guest')),
  ),
  ...rowsOf([], { removePlayer: (s) => [play.createPlayer(s.world, { id: 'guest' }).player] }),
  ...rowsOf([], {
    getCheats: none,
    completeCheat: () => ['he'],
    runCheat: (s) => [s.hero, 'help'],
    requestCheat: (s) => [s.hero, 'help'],
  }),
  ...rowsOf(['listeners'], { emit: () => [Ping] }),
  ...rowsOf(['clients'], { getPlayers: none }),
  ...rowsOf(['doors'], { advanceClock: () => [FRAME] }),
  ...rowsOf(['entities', 'points', 'starts', 'doors', 'pickups'], { syncPositions: none }),
  stepAfter('nothing', [], () => {}),
  stepAfter('a move', [], (s) => play.setPosition(s.world, s.hero, HOME)),
  stepAfter('an NPC changes team', [], (s) => play.setTeam(s.world, s.foe, otherTeam(s))),
  stepAfter('a new player', [], (s) =>
    s.scrap(play.createPlayer(s.world, { id: s.name(), character: play.addCharacter(s.world, s.scrap()) }).player),
  ),
  { name: 'saveWorld', linear: STATE, prepare: (s) => () => saveWorld(s.world) },
  { name: 'hashWorld', linear: STATE, prepare: (s) => () => hashWorld(s.world) },
  {
    name: 'loadWorld',
    linear: STATE,
    prepare: (s) => loadWorld.bind(undefined, createEmpty(s.counts.stacks).world, saveWorld(s.world)),
  },
]
