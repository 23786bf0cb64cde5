import { setPosition, step } from '@bitplay/core'
import { addLoot, defineLoot, installEconomy } from '@bitplay/economy'
import { createPlayer, installGameplay } from '@bitplay/gameplay'
import { getOccupants, interact } from '@bitplay/interaction'
import { checkInventoryAccess, countItems, defineItem } from '@bitplay/inventory'
import { addLevel, removeLevel } from '@bitplay/levels'
import { addCapturePoint, addFlag, getCaptureState, getFlagState, installMatch } from '@bitplay/match'
import { spawn } from '@bitplay/spawning'
import { createWorld, getAllEntities } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { map, objects, props, read } from './maps.ts'
import { readScene, scene } from './scenes.ts'

const find = ['zone', 'chest', 'capturePoint', 'flag'] as const
const FIELD = map([
  objects('things', [
    { type: 'start' },
    {
      name: 'lava',
      type: 'zone',
      x: 100,
      width: 40,
      height: 20,
      properties: [{ name: 'exit', type: 'object', value: 3 }],
    },
    { name: 'box', type: 'Chest', x: 200, properties: props({ loot: 'treasure', slots: 2 }) },
    {
      name: 'hill',
      type: 'CapturePoint',
      x: 300,
      width: 64,
      height: 64,
      ellipse: true,
      properties: props({ capture_time: 1 }),
    },
    { name: 'flag_blue', x: 500, properties: props({ team: 'Blue', radius: 10 }) },
  ]),
])
const { level } = await read(FIELD, { find })

function createGame({ extras = true } = {}) {
  const world = createWorld()
  installGameplay(world, { core: { seed: 1, up: 'z', unitsPerMetre: 16 } })
  defineItem(world, 'gem')
  if (!extras) return world
  installEconomy(world)
  installMatch(world, { teams: ['team.red', 'team.blue'] })
  defineLoot(world, 'treasure', { item: 'gem' })
  return world
}

describe('reading', () => {
  test("they are the game's own until the reader is asked for them", async () => {
    const plain = await read(FIELD)
    expect(plain.objects.map(({ id }) => id)).toEqual(['lava', 'box', 'hill', 'flag_blue'])
    expect(Object.keys(plain.level)).not.toContain('zones')
    const named = await read(FIELD, { find: ['flag'], names: { lava: 'zone' } })
    expect(named.objects.map(({ id }) => id)).toEqual(['box', 'hill'])
  })

  test('sizes and radii are scaled, and properties are kept', async () => {
    expect(await read(FIELD, { find, scale: 0.5, up: 'y' })).toMatchObject({
      zones: [{ id: 'lava', position: [60, 0, 5], size: [20, 32, 10], properties: { exit: 'box' } }],
      chests: [{ id: 'box', loot: 'treasure', slots: 2 }],
      capturePoints: [{ position: [166, 0, 16], radius: 16, captureTime: 1 }],
      flags: [{ team: 'team.blue', radius: 5 }],
      objects: [],
      warnings: [],
    })
  })

  test('a circle is a round zone, and what cannot be one gets a warning', async () => {
    const list = [{ width: 8, height: 8, ellipse: true }, { width: 8, height: 4, ellipse: true }, {}, { type: 'flag' }]
    const { zones, warnings } = await read(map([objects('zones', [...list, { type: 'start' }])]), { find })
    expect(zones).toMatchObject([{ radius: 4 }, { size: [8, 4, 64] }])
    expect(warnings.join()).toMatch(/object 2: .*the box round it.*object 3: .*left out.*object 4: .*no team/)
  })

  test("in glTF, a zone is its mesh's box or an empty's cube, and no solid", async () => {
    const file = scene([
      { name: 'Zone', mesh: 0, scale: [10, 2, 6] },
      { name: 'Trigger.001', translation: [0, 1, 0], scale: [1, 2, 3] },
      { name: 'Chest', mesh: 0, extras: { loot: 'treasure' } },
      { name: 'CapturePoint', extras: { radius: 3 } },
      { name: 'Flag', extras: { team: 'red' } },
      { name: 'Start' },
    ])
    expect(await readScene(file, { find, scale: 2 })).toMatchObject({
      warnings: [],
      level: {
        zones: [
          { position: [10, 2, 6], size: [20, 4, 12] },
          { position: [0, 2, 0], size: [4, 8, 12] },
        ],
        chests: [{ loot: 'treasure' }],
        capturePoints: [{ radius: 6 }],
        flags: [{ team: 'team.red' }],
        solids: [],
      },
    })
  })
})

describe('addLevel', () => {
  test('makes them work, and removeLevel takes them out', () => {
    const world = createGame()
    const { zones, chests, capturePoints, flags } = addLevel(world, level, { addLoot, addCapturePoint, addFlag })
    const { player, character } = createPlayer(world, { id: 'ada', team: 'team.red' })
    spawn(world, character)
    const visit = (x: number, y: number) => {
      setPosition(world, character, [x, y])
      for (let i = 0; i < 15; i++) step(world, 0.1)
    }
    visit(138, 18)
    expect(getOccupants(world, zones[0])).toEqual([character])
    visit(190, 0)
    expect(interact(world, character, chests[0]).ok).toBe(true)
    expect(countItems(world, chests[0], 'gem')).toBe(1)
    expect(checkInventoryAccess(world, player, chests[0]).ok).toBe(true)
    visit(332, 60)
    expect(getCaptureState(world, capturePoints[0])?.team).toBe('team.red')
    visit(495, 0)
    expect(getFlagState(world, flags[0])?.carrier).toBe(character)
    removeLevel(world, level)
    for (const eid of [zones, chests, capturePoints, flags].flat()) expect(getAllEntities(world)).not.toContain(eid)
  })

  test('makes those of a glTF file work too, on its own floor', async () => {
    const file = scene([
      { name: 'Floor', mesh: 0, translation: [-50, -1, -50], scale: [100, 1, 100] },
      { name: 'Start' },
      { name: 'Zone', translation: [10, 1, 0], rotation: [0, 1, 0, 3], scale: [5, 2, 0.5] },
      { name: 'Chest', mesh: 0, translation: [20, 0, 0], extras: { loot: 'treasure' } },
      { name: 'CapturePoint', mesh: 0, translation: [30, 0, 0], scale: [6, 0.1, 6], extras: { captureTime: 1 } },
      { name: 'Flag', translation: [40, 0, 0], extras: { team: 'Blue' } },
    ])
    const { level: modelled } = await readScene(file, { find, up: 'z', scale: 16 })
    const world = createGame()
    const added = addLevel(world, modelled, { addLoot, addCapturePoint, addFlag, solids: true })
    const { character } = createPlayer(world, { id: 'ada', team: 'team.red' })
    expect(spawn(world, character).ok).toBe(true)
    const visit = (x: number, z: number) => {
      setPosition(world, character, [16 * x, -16 * z, 0])
      for (let i = 0; i < 15; i++) step(world, 0.1)
      return getOccupants(world, added.zones[0]).length
    }
    expect([visit(13.2, -2.4), visit(13.2, 2.4)]).toEqual([1, 0])
    visit(19, 0)
    expect(interact(world, character, added.chests[0]).ok).toBe(true)
    expect(countItems(world, added.chests[0], 'gem')).toBe(1)
    visit(32, 2)
    expect(getCaptureState(world, added.capturePoints[0])?.team).toBe('team.red')
    visit(40, 0)
    expect(getFlagState(world, added.flags[0])?.carrier).toBe(character)
  })

  test('says what to install and to hand in, and adds nothing', () => {
    const world = createGame({ extras: false })
    const before = getAllEntities(world).length
    expect(() => addLevel(world, level)).toThrow(
      /loot tables \(see "box"\), first call installEconomy\(world\) and give addLevel the option { addLoot }, from bitplay\/economy.*installMatch/,
    )
    expect(getAllEntities(world)).toHaveLength(before)
    expect(() => addLevel(createGame(), level, { addLoot, addCapturePoint })).toThrow(
      /more: for its flags.*{ addFlag }/,
    )
  })

  test('names a chest whose table is not defined', () => {
    const chests = [{ ...level.chests![0], loot: 'junk' }]
    expect(() => addLevel(createGame(), { ...level, chests }, { addLoot, addCapturePoint, addFlag })).toThrow(
      /level\/box.*junk/,
    )
  })
})
