import {
  checkEquipItem,
  findStack,
  getLocalPlayer,
  requestDropStack,
  requestEquipItem,
  requestMoveStack,
  type Result,
} from '@bitplay/gameplay'
import type { World } from 'bitecs'
import type { InventoryPanel } from './data.ts'
import { isSamePanel, type Hand } from './hand.ts'

/** What a command may do with the screen. */
export interface Controls {
  readonly world: World
  readonly panels: readonly InventoryPanel[]
  hold(hand: Hand): void
  /** Lets go of the hand, and shows a refusal when the answer comes. */
  send(request: Promise<Result>): void
  openPack(contents: number): void
}

/** Something to do with what is in hand, by a button or a key. */
export interface Command {
  /** Its text, and its button's part. */
  readonly name: 'split' | 'rotate' | 'equip' | 'move' | 'open' | 'drop'
  /** The letter that runs it. */
  readonly key: string
  /** Answers with the deed, or with false if it does not apply. */
  readonly plan: (hand: Hand, controls: Controls) => (() => void) | false
}

export const SPLIT: Command = {
  name: 'split',
  key: 'S',
  plan: (hand, controls) => hand.count > 1 && (() => controls.hold({ ...hand, count: Math.ceil(hand.count / 2) })),
}

/** From the player's inventory to the container that was opened last, and from anywhere else into that inventory. */
export const MOVE: Command = {
  name: 'move',
  key: 'M',
  plan: ({ panel, stack, count }, controls) => {
    const { world, panels } = controls
    const kind = panel.kind === 'carried' ? 'container' : 'carried'
    const to = panels.findLast(
      (other) => other.kind === kind && !isSamePanel(other, panel) && other.holder !== stack.contents,
    )
    if (!to) return false
    const options = { count, partial: true }
    return () =>
      controls.send(requestMoveStack(world, getLocalPlayer(world), panel.holder, stack.id, to.holder, options))
  },
}

export const COMMANDS: readonly Command[] = [
  SPLIT,
  {
    name: 'rotate',
    key: 'R',
    plan: (hand, controls) => {
      const turns = hand.stack.size[0] !== hand.stack.size[1] && controls.panels.some(({ grid }) => grid)
      return turns && (() => controls.hold({ ...hand, rotated: !hand.rotated, grip: [0, 0] }))
    },
  },
  {
    name: 'equip',
    key: 'E',
    plan: ({ panel, stack }, controls) => {
      const { world } = controls
      const player = getLocalPlayer(world)
      const fits = panel.kind !== 'equipment' && checkEquipItem(world, player, stack.id).ok
      return fits && (() => controls.send(requestEquipItem(world, player, stack.id)))
    },
  },
  MOVE,
  {
    name: 'open',
    key: 'O',
    plan: ({ stack }, controls) => stack.contents !== 0 && (() => controls.openPack(stack.contents)),
  },
  {
    name: 'drop',
    key: 'X',
    plan: ({ stack, count }, controls) => {
      const { world } = controls
      const player = getLocalPlayer(world)
      const isOwn = findStack(world, player, stack.id) !== undefined
      return isOwn && (() => controls.send(requestDropStack(world, player, stack.id, { count })))
    },
  },
]
