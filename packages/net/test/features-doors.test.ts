import * as play from '@bitplay/gameplay'
import { loadWorld, saveWorld } from '@bitplay/save'
import { createWorld, type World } from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { countNews, DT, must, named, reasonOf, record, Room, wasSent } from './features-room.ts'

function roomWithDoor(options: Partial<play.DoorOptions> = {}, locks?: play.LocksOptions): [Room, number] {
  const room = new Room(
    (world) => play.addDoor(world, named(world, 'cellar-door'), { position: [0, 0, 2], ...options }),
    { locks },
  )
  return [room, room.find('cellar-door')]
}

const revisionOf = (world: World, door: number): number => play.locksOf(world).Door.revision[door]

test('a client unlocks a door with its key, and all see it open', async () => {
  const [room, door] = roomWithDoor({ startLock: 'locked', keyCosts: [play.itemCost('key')] })
  const { server } = room
  const members = [room.join('a'), room.join('b')]
  const [a, b] = members
  must(play.giveItem(server, a.player, 'key.cellar'))
  room.run()
  const prompts = members.map(({ world, local, player }) => play.getPrompt(world, local(player), local(door)))
  expect(prompts).toEqual(members.map(({ player }) => play.getPrompt(server, player, door)))
  expect(prompts.map(({ text }) => text)).toEqual(['Unlock', 'Locked'])
  const acted = [server, b.world].map((world) => record(world, play.DoorChanged))
  const changed = record(b.world, play.DoorStateChanged)
  must(await room.answer(play.requestInteract(a.world, a.local(a.player), a.local(door))))
  for (const { world, local } of [a, b, room.join('late')]) {
    expect(play.getDoorState(world, local(door))).toEqual(play.getDoorState(server, door))
    expect(revisionOf(world, local(door))).toBe(2)
  }
  expect(changed).toMatchObject([{ door: b.local(door), open: true, lock: 'unlocked' }])
  expect(acted.map(({ length }) => length)).toEqual([2, 0])
  expect(play.countItems(a.world, a.local(a.player), 'key')).toBe(0)
})

test.for(['open', 'close'] as const)('one message makes a door %s, with the same pose at the same time', (action) => {
  const [room, door] = roomWithDoor({ startOpen: action === 'close' })
  play.addDoorBlocker(room.server, () => false)
  const a = room.join('a')
  must(play.operateDoor(room.server, door, action))
  const began = play.getTime(room.server)
  const comparePoses = (): void => {
    const progress = Math.min(1, play.getTime(a.world) - began)
    const alpha = play.locksOf(a.world).Door.alpha[a.local(door)]
    expect(alpha).toBeCloseTo(action === 'open' ? progress : 1 - progress, 6)
    expect(play.getOpenAlpha(a.world, a.local(door))).toBe(alpha)
  }
  expect(countNews(a, () => room.run(2, comparePoses))).toBe(1)
})

test("nothing is sent for a level's door until it changes; then late joiners get it, even if it changed back", () => {
  const [room, door] = roomWithDoor({ startLock: 'locked' })
  const a = room.join('a')
  room.run(1)
  expect(wasSent(a, 'cellar-door')).toBe(false)
  expect(play.getLockState(a.world, a.local(door))).toBe('locked')
  for (const action of ['unlock', 'lock'] as const) must(play.operateDoor(room.server, door, action))
  const late = room.join('late')
  expect(wasSent(late, 'cellar-door')).toBe(true)
  expect(revisionOf(late.world, late.local(door))).toBe(2)
})

test.for([
  [undefined, 10],
  [2, 2],
] as const)(
  'with a sendRate of %s a door is sent %i times a second, and its last state arrives',
  ([sendRate, sent]) => {
    const [room, door] = roomWithDoor({}, { sendRate })
    const a = room.join('a')
    const toggle = (): unknown =>
      must(play.setDoorState(room.server, door, { open: !play.isDoorOpen(room.server, door) }))
    toggle()
    expect(countNews(a, () => room.run(1, toggle))).toBe(sent)
    room.run(0.5)
    expect(play.isDoorOpen(a.world, a.local(door))).toBe(true)
    expect(revisionOf(a.world, a.local(door))).toBe(65)
  },
)

test('a sendRate must be above 0', () => {
  expect(() => play.installGameplay(createWorld(), { locks: { sendRate: 0 } })).toThrow(/sendRate/)
})

test('a client only ever shows states that the door was in', () => {
  const move = fc.record({
    action: fc.constantFrom('open', 'close', 'lock', 'unlock', 'pick'),
    steps: fc.integer({ min: 0, max: 5 }),
  })
  const property = fc.property(fc.array(move, { minLength: 30, maxLength: 40 }), (moves) => {
    const [room, door] = roomWithDoor({ motion: { kind: 'slide', duration: 0 } })
    const { world, local } = room.join('a')
    const states = [play.getDoorState(room.server, door)]
    const compare = (): void =>
      expect(play.getDoorState(world, local(door))).toEqual(states[revisionOf(world, local(door))])
    for (const { action, steps } of moves) {
      if (play.operateDoor(room.server, door, action).ok) states.push(play.getDoorState(room.server, door))
      room.run(steps * DT, compare)
    }
    room.run(0.2, compare)
    expect(revisionOf(world, local(door))).toBe(states.length - 1)
  })
  fc.assert(property, { seed: 1, numRuns: 15 })
})

test('the server holds a door for one who stands in it, and no client closes it on its own', () => {
  const [room, door] = roomWithDoor({ startOpen: true, autoCloseDelay: 0.5 })
  const { server } = room
  play.addDoorBlocker(server, (leaf) => play.isDoorwayOccupied(server, leaf))
  const a = room.join('a')
  const changed = record(a.world, play.DoorStateChanged)
  play.setPosition(server, a.character, [0, 0, 2])
  room.run(2, () => expect(play.getOpenAlpha(a.world, a.local(door))).toBe(1))
  expect(changed).toEqual([])
  play.setPosition(server, a.character, [0, 0, 0])
  room.run(1.5)
  expect(changed).toMatchObject([{ open: false }])
  expect(play.getOpenAlpha(a.world, a.local(door))).toBe(0)
})

test('a code opens a door for the client that gives it, and is sent to nobody', async () => {
  const code = 'swordfish'
  const room = new Room((world) => {
    const secret = play.coreOf(world).settings.authority ? code : undefined
    play.addDoor(world, named(world, 'vault'), { position: [0, 0, 2], startLock: 'locked', code: secret })
  })
  const { server } = room
  const door = room.find('vault')
  const [a, b] = [room.join('a'), room.join('b')]
  play.addLock(server, play.addInteractable(server, named(server, 'safe'), { text: 'Open', position: [1, 0, 0] }), {
    code,
  })
  const [me, target] = [a.local(a.player), a.local(door)]
  const enter = (guess: string) => room.answer(play.requestEnterCode(a.world, me, target, guess))
  expect(play.getPrompt(a.world, me, target).reason).toBe('locks.needs-code')
  expect(play.checkEnterCode(a.world, me, target)).toEqual(play.OK)
  expect(reasonOf(play.dryRun(a.world, () => play.enterCode(a.world, me, target, '')))).toBe('locks.wrong-code')
  expect([await enter('trout'), await enter(code)].map(reasonOf)).toEqual(['locks.wrong-code', 'ok'])
  expect(play.isDoorOpen(a.world, target)).toBe(true)
  must(loadWorld(server, saveWorld(server)))
  for (const guest of [a, b, room.join('late')])
    expect([wasSent(guest, 'safe'), wasSent(guest, code)]).toEqual([true, false])
})

test('wrong codes still count after the player has connected again', async () => {
  const [room, door] = roomWithDoor({ startLock: 'locked', code: '1234' }, { maxGuesses: 1 })
  const { player } = room.join('a')
  const answers = []
  for (const guess of ['0000', '1234']) {
    const { world, local } = room.connect(player)
    answers.push(reasonOf(await room.answer(play.requestEnterCode(world, local(player), local(door), guess))))
  }
  expect(answers).toEqual(['locks.wrong-code', 'locks.too-many-guesses'])
})

test('the answer to each of several quick uses finds the door as that use left it', async () => {
  const [room, door] = roomWithDoor({}, { sendRate: 1 })
  const { world, local, player } = room.join('a')
  for (const open of [true, false, true]) {
    must(await room.answer(play.requestInteract(world, local(player), local(door))))
    expect(play.isDoorOpen(world, local(door))).toBe(open)
  }
})

test('with doorsBlock, a door that was built in play blocks on a client until it opens', () => {
  const [room] = roomWithDoor({}, { doorsBlock: true })
  const { world } = room.join('a')
  const sees = (): boolean => play.isVisible(world, [30, 1, -2], [30, 1, 2])
  expect(sees()).toBe(true)
  const door = play.addDoor(room.server, named(room.server, 'new'), {
    position: [30, 0, 0],
    motion: { kind: 'rotate', duration: 0 },
  })
  for (let i = 0; i < 10; i++) room.run()
  expect(sees()).toBe(false)
  must(play.operateDoor(room.server, door, 'open'))
  for (let i = 0; i < 10; i++) room.run()
  expect(sees()).toBe(true)
})
