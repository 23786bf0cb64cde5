// What is played alike alone, on a server and as a page's guest. All of it is in the red base, the room from 1 to 5 m
// on both axes, whose east wall has a gate at y = 2.5 and a locked postern at y = 4.5.

import { expect } from 'vitest'
import { eventually } from './visitor.ts'

export const GATE = [5.5, 2.5]
const POSTERN = [5.5, 4.5]

/** The door nearest a place: its state, and how far east of its frame the panel's middle is, in metres. */
function lookAtDoor(visitor, place) {
  return visitor.read((world, _, [x, y]) => {
    const away = (eid) => {
      const [doorX, doorY] = bitplay.getPosition(world, eid)
      return Math.hypot(doorX / arena.metre - x, doorY / arena.metre - y)
    }
    const [door] = arena.placed.doors.toSorted((a, b) => away(a) - away(b))
    const swing = bitplay.getDoorBoxes(world, door).panel.center[0] / arena.metre - x
    return { door, away: away(door), alpha: bitplay.getOpenAlpha(world, door), swing }
  }, place)
}

export const alphaOf = (visitor, place) => async () => (await lookAtDoor(visitor, place)).alpha

export const walkToCorner = (visitor) => visitor.walk(['a', 'w'], (x, y) => x < 1.6 && y < 1.6)

/** Along the east wall, leaning on it, until a doorway catches the walker. */
export async function walkToDoor(visitor, [, doorY]) {
  const [toEnd, back] = doorY < 3.5 ? ['w', 's'] : ['s', 'w']
  await visitor.walk(['a', toEnd], (x, y) => x < 4 && Math.abs(y - 3.5) > 1.9)
  await visitor.walk(['d'], (x) => x > 4.4)
  await visitor.walk(['d', back], (x, y) => x > 4.8 && Math.abs(y - doorY) < 0.2)
}

export async function startsBeforeTwoDoors(visitor) {
  const [x] = await visitor.place()
  expect(Math.cos(await visitor.read((world, me) => bitplay.getYaw(world, me)))).toBeCloseTo(-1)
  for (const place of [GATE, POSTERN]) {
    expect((await lookAtDoor(visitor, place)).away).toBeLessThan(0.6)
    expect(place[0] - x).toBeCloseTo(3)
  }
}

export async function opensGateWhichClosesItself(visitor) {
  await walkToDoor(visitor, GATE)
  await eventually(() => visitor.prompt()).toBe('EOpen')
  const { door } = await lookAtDoor(visitor, GATE)
  // The page takes the notes, in every step: a look from outside might miss the four seconds.
  await visitor.read((world, _, gate) => {
    window.notes = {}
    bitplay.addSystem(world, () => {
      const { open, moveStart } = bitplay.read(world, gate, arena.play.locks.Door)
      if (open) notes.opened = bitplay.getDoorMoveEnd(world, gate)
      else if (notes.opened) notes.stayedOpen = moveStart - notes.opened
    })
  }, door)
  await visitor.page.keyboard.press('e')
  await visitor.page.waitForFunction('notes.opened')
  await visitor.walk(['a'], (x) => x < 3)
  await eventually(() => visitor.page.evaluate('notes.stayedOpen')).toBeCloseTo(4, 1)
  await eventually(alphaOf(visitor, GATE)).toBe(0)
}

export async function unlocksPostern(visitor, ...witnesses) {
  const { keyboard } = visitor.page
  await walkToDoor(visitor, POSTERN)
  await eventually(() => visitor.prompt()).toContain('Locked')
  await keyboard.press('e')
  await keyboard.down('d')
  await visitor.wait(1)
  await keyboard.up('d')
  expect((await visitor.place())[0]).toBeLessThan(5)
  expect(await alphaOf(visitor, POSTERN)()).toBe(0)

  await visitor.cheat('grant')
  await eventually(() => visitor.items()).toContain('Key')
  await eventually(() => visitor.prompt()).not.toContain('Locked')
  await keyboard.press('e')
  for (const viewer of [visitor, ...witnesses]) {
    await eventually(alphaOf(viewer, POSTERN)).toBe(1)
    expect((await lookAtDoor(viewer, POSTERN)).swing).toBeGreaterThan(0.3)
  }
  await visitor.walk(['d'], (x) => x > 6.5)
}

/** Dies by the console. The death screen must count down, and the bag lie at that place for all to see. */
export async function dies(visitor, ...witnesses) {
  await visitor.cheat('grant')
  await visitor.page.locator('bitplay-death-screen [part=countdown]').evaluate((countdown) => {
    window.counted = new Set()
    const note = () => countdown.checkVisibility() && counted.add(countdown.textContent)
    new MutationObserver(note).observe(countdown, { childList: true, characterData: true, subtree: true })
  })
  await visitor.cheat('kill')
  await visitor.page.getByRole('alertdialog', { name: 'You died' }).waitFor()
  const place = await visitor.read((world, me) => bitplay.getPosition(world, me))
  for (const viewer of [visitor, ...witnesses]) {
    await eventually(() => findBags(viewer)).toContainEqual(place.map((value) => expect.closeTo(value, 1)))
  }
  await eventually(() => visitor.text('bitplay-death-screen [part=countdown]')).toBe('Ready')
  // A slow page may skip a number, but shows none out of order.
  const counted = await visitor.page.evaluate('[...counted].join()')
  expect(counted).toContain('Respawn in')
  expect(counted).toMatch(/^(Respawn in 4,)?(Respawn in 3,)?(Respawn in 2,)?(Respawn in 1,)?Ready$/)
}

function findBags(visitor) {
  return visitor.read((world) => {
    const bags = []
    bitplay.watch(world, arena.play.deathBags.DeathBag, {
      enter: (bag) => bags.push(bitplay.getPosition(world, bag)),
    })()
    return bags
  })
}

export async function returnsAt(visitor, name, [x, y]) {
  await visitor.respawn(name)
  await eventually(() => visitor.place()).toSatisfy((place) => Math.hypot(place[0] - x, place[1] - y) < 1.5)
}
