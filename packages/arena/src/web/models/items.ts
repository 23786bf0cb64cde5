import type { BufferGeometry } from 'three'
import { DARK, FIRE, GOLD, LOCKED, STEEL, WHITE } from './palette.ts'
import { ball, box, hoop, post, solid, type Solid } from './shapes.ts'

interface Look {
  readonly colour: number
  readonly parts: (colour: number) => BufferGeometry[]
}

const WOOD = 0x9a6232

const GUN: Look = {
  colour: STEEL,
  parts: (colour) => [
    box(DARK, [0.46, 0.11, 0.14], [0.05, 0, 0]),
    box(colour, [0.62, 0.06, 0.06], [0.3, 0, 0.07]),
    box(WOOD, [0.22, 0.1, 0.16], [-0.27, 0, -0.02]),
    box(DARK, [0.1, 0.08, 0.2], [0.1, 0, -0.14]),
  ],
}

const CRATE: Look = {
  colour: WHITE,
  parts: (colour) => [box(0x5f7048, [0.44, 0.3, 0.26], [0, 0, 0]), box(colour, [0.1, 0.32, 0.28], [0, 0, 0])],
}

/** By the first word of an item's id. */
const LOOKS: Readonly<Record<string, Look>> = {
  rifle: GUN,
  gold: {
    colour: GOLD,
    parts: (colour) =>
      [0.3, 0.18, 0.1].map((height, index) =>
        post(colour, [0.14, 0.14, height], [0.17, 0, height / 2 - 0.1]).rotateZ(2.1 * index),
      ),
  },
  key: {
    colour: LOCKED,
    parts: (colour) => [
      hoop(colour, 0.13, 0.05, [-0.2, 0, 0]),
      box(colour, [0.44, 0.08, 0.08], [0.14, 0, 0]),
      ...[0.18, 0.32].map((x) => box(colour, [0.07, 0.16, 0.08], [x, 0.1, 0])),
    ],
  },
  food: {
    colour: 0x9be564,
    parts: (colour) => [
      ball(colour, 0.22, [0, 0, 0]),
      box(WOOD, [0.04, 0.04, 0.14], [0, 0, 0.26]),
      box(0x2f8f4a, [0.18, 0.1, 0.03], [0.1, 0, 0.27]),
    ],
  },
  grenade: {
    colour: FIRE,
    parts: (colour) => [
      ball(0x55683a, 0.18, [0, 0, 0]),
      hoop(colour, 0.17, 0.04, [0, 0, 0.03]),
      post(STEEL, [0.06, 0.06, 0.12], [0, 0, 0.21]),
    ],
  },
  armour: {
    colour: 0x9fe8ff,
    parts: (colour) => [
      box(colour, [0.44, 0.22, 0.36], [0, 0, 0]),
      box(DARK, [0.46, 0.24, 0.06], [0, 0, -0.08]),
      ...[-0.15, 0.15].map((x) => box(colour, [0.11, 0.2, 0.14], [x, 0, 0.24])),
    ],
  },
}

function lookOf(item: string): Look {
  return LOOKS[item.split('.')[0]] ?? CRATE
}

export function colourOfItem(item: string): number {
  return lookOf(item).colour
}

export function makeItem(item: string): Solid {
  const { parts, colour } = lookOf(item)
  return solid(...parts(colour))
}

export function makeBag(colour: number): Solid {
  return solid(
    ball(0xb98a55, 0.28, [0, 0, 0.22]),
    hoop(colour, 0.13, 0.06, [0, 0, 0.47]),
    post(0xd3a872, [0.07, 0.15, 0.16], [0, 0, 0.56]),
  )
}

/** It leans back, to face the camera. */
export function makePadlock(): Solid {
  const padlock = solid(
    box(LOCKED, [0.42, 0.32, 0.14], [0, 0, 0]),
    hoop(WHITE, 0.13, 0.04, [0, -0.19, 0]),
    box(DARK, [0.07, 0.15, 0.16], [0, 0, 0]),
  )
  return padlock.rotateX(-0.5)
}
