// The rules. The server and every browser build the same world from this file.
import { createWorld, type World } from 'bitecs'
import * as play from 'bitplay'
import { addLevel, readTiled } from 'bitplay/levels'
import { installMatch } from 'bitplay/match'
import * as arms from 'bitplay/weapons'
import map from '../assets/map.json' with { type: 'json' }

const file = await readTiled(JSON.stringify(map), { file: 'map.json' })
if (!file.ok) throw new Error(file.message)
for (const warning of file.warnings) console.warn(warning)
const { level } = file

/** Positions are the map's pixels, and a tile is a metre. */
const METRE = map.tilewidth
const SPEED = 5 * METRE
export const RADIUS = 0.4 * METRE

/** What a browser sends all the time: where its player walks, and the angle at which it aims. */
const AXIS = play.f32(0, { min: -1, max: 1 })
export const Move = play.defineInput('game.move', { x: AXIS, y: AXIS, angle: play.f32() })

/** Builds a world with no players. A browser passes `{ authority: false }`. */
export function createGame(core: play.CoreOptions = {}): World {
  const world = createWorld()
  play.installGameplay(world, {
    core: { ...core, up: 'z', unitsPerMetre: METRE },
    teams: { playerTeam: '' }, // everyone against everyone
    respawn: { delay: 3, protection: 2 },
    deathBags: { keepTags: ['pistol'], publicAfter: 0 },
  })
  arms.installWeapons(world)
  installMatch(world, { scoreLimit: 5, rounds: Infinity })

  play.defineItem(world, 'key', { name: 'Vault key' })
  play.defineItem(world, 'pistol', { name: 'Pistol' })
  play.defineItem(world, 'shotgun', { name: 'Shotgun' })
  arms.defineWeapon(world, 'pistol', { damage: 20, interval: 0.25, automatic: true })
  arms.defineWeapon(world, 'shotgun', { damage: 12, interval: 0.7, automatic: true, pellets: 8, spread: 0.15 })

  addLevel(world, level)
  play.addDoorBlocker(world, (door) => play.isDoorwayOccupied(world, door))
  play.addSystem(world, wieldGuns)

  // The server runs this handler, and the player's own browser runs it ahead, so walking never waits.
  play.registerInput(world, Move, (player, input, dt) => move(world, player, input, dt), { inPlay: true })
  play.predictRequests(world)
  return world
}

/** Puts a new player at the safest start, with a pistol. Only the server calls this. */
export function join(world: World, id: string): number {
  const { player } = play.createPlayer(world, { id })
  play.giveItem(world, player, 'pistol')
  play.spawn(world, player)
  return player
}

function move(world: World, player: number, { x, y, angle }: Record<'x' | 'y' | 'angle', number>, dt: number): void {
  const stride = (SPEED * dt) / Math.max(1, Math.sqrt(x * x + y * y))
  // One axis at a time, to slide along walls.
  walk(world, player, x * stride, 0)
  walk(world, player, 0, y * stride)
  arms.aim(world, player, [play.cos(angle), play.sin(angle)])
}

function walk(world: World, player: number, dx: number, dy: number): void {
  const from = play.getPosition(world, player)
  const to = from && [from[0] + dx, from[1] + dy]
  if (to && play.hasRoom(world, to, RADIUS)) play.setPosition(world, player, to)
}

/** Everyone holds the last gun in their inventory. */
function wieldGuns(world: World): void {
  for (const player of play.getPlayers(world)) {
    const gun = play.getStacks(world, player).findLast(({ item }) => arms.getWeaponDefinition(world, item))
    if (gun && gun.item !== arms.getWeaponState(world, player)?.item) arms.wield(world, player, gun.id)
  }
}
