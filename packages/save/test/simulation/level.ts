import { addLoot, addStation } from '@bitplay/economy'
import * as play from '@bitplay/gameplay'
import { addCapturePoint, addFlag } from '@bitplay/match'
import { addEntity, type World } from 'bitecs'

/** The side of the square room, in metres. */
export const ROOM = 24

/** What makes each thing of the level, by its stable id. */
const THINGS: Record<string, (world: World, eid: number) => unknown> = {
  west: (world, eid) => play.addStart(world, eid, { position: [1, 0, 1] }),
  east: (world, eid) => play.addStart(world, eid, { position: [23, 0, 1], yaw: 1 }),
  north: (world, eid) => play.addStart(world, eid, { position: [12, 0, 23], team: 'team.red' }),
  camp: (world, eid) => play.addRespawnPoint(world, eid, { id: 'camp', position: [3, 0, 20] }),
  fort: (world, eid) => play.addRespawnPoint(world, eid, { id: 'fort', position: [20, 0, 20], team: 'team.blue' }),
  mine: (world, eid) => play.addPickup(world, eid, { position: [6, 0, 6], item: 'ore', count: 4, respawnDelay: 2 }),
  shrine: (world, eid) =>
    play.addInteractable(world, eid, {
      text: 'Pray',
      position: [18, 0, 6],
      holdDuration: 0.8,
      cooldown: 1,
      rewards: [play.healthReward(30)],
    }),
  shop(world, eid) {
    addStation(world, eid, { kinds: ['bench'] })
    play.addInteractable(world, eid, {
      text: 'Buy a key',
      position: [6, 0, 12],
      holdDuration: 0.2,
      costs: [play.itemCost('gold', 2)],
      rewards: [play.itemReward('key')],
    })
  },
  chest(world, eid) {
    play.addInventory(world, eid, { slots: 5, maxWeight: 10, accepts: { 0: ['gold'] } })
    play.addInteractable(world, eid, { text: 'Open', position: [18, 0, 12] })
    play.addLock(world, eid, { startLock: 'unlocked' })
    addLoot(world, eid, { table: 'hoard', on: 'interact' })
  },
  vault: (world, eid) =>
    play.addDoor(world, eid, { position: [12, 0, 4], startLock: 'locked', keyCosts: [play.itemCost('key')] }),
  gate: (world, eid) =>
    play.addDoor(world, eid, { position: [12, 0, 10], openRadius: 3, autoCloseDelay: 1, motion: { kind: 'slide' } }),
  left: (world, eid) => play.addDoor(world, eid, { position: [11, 0, 16], autoCloseDelay: 2, whenBlocked: 'reopen' }),
  right: (world, eid) => play.addDoor(world, eid, { position: [12, 0, 16], facing: [0, 0, -1] }),
  yard: (world, eid) => play.addZone(world, eid, { position: [8, 0, 8], size: [10, 4, 6], yaw: 0.5 }),
  hill: (world, eid) => addCapturePoint(world, eid, { position: [16, 0, 16], radius: 4, captureTime: 1 }),
  redFlag: (world, eid) => addFlag(world, eid, { position: [3, 0, 12], team: 'team.red', returnDelay: 2 }),
  blueFlag: (world, eid) => addFlag(world, eid, { position: [21, 0, 12], team: 'team.blue', radius: 3 }),
  barrel(world, eid) {
    play.addHealth(world, eid, { max: 60, armour: 2, resistances: { 'damage.fire': -1 } })
    play.setPosition(world, eid, [9, 0, 9])
    addLoot(world, eid, { table: 'hoard', on: 'death' })
    play.addDeathDrop(world, play.addInventory(world, eid, { grid: [3, 3] }))
  },
}

/** Builds the things that the world lacks: all at first, and later those that were removed. */
export function buildLevel(world: World): void {
  const missing = Object.keys(THINGS).filter((id) => play.findByStableId(world, id) === 0)
  for (const id of missing) {
    const eid = addEntity(world)
    THINGS[id](world, eid)
    play.setStableId(world, eid, id)
  }
  // A load takes set-up from the level as built, so a rebuilt door must be linked as it was at first.
  if (missing.includes('left') || missing.includes('right'))
    play.linkDoors(world, play.findByStableId(world, 'left'), play.findByStableId(world, 'right'))
}

/** The level's code, which every machine needs. */
export function addLevelRules(world: World): void {
  const isChest = (_: number, holder: number) => play.getStableId(world, holder) === 'chest' || undefined
  play.addInventoryAccess(world, { maySee: isChest, mayChange: isChest })
  play.addObstacles(world, { isVisible: (from, to) => from[0] < 15 === to[0] < 15 || from[2] > 8 })
  // The west is shelled every other second.
  play.addSpawnDanger(world, ([x]) => x < 5 && play.getTime(world) % 2 < 1)
  play.addDoorBlocker(world, (door) => play.isDoorwayOccupied(world, door))
}
