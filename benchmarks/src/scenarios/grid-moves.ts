import { addEntity } from 'bitecs'
import * as play from 'bitplay'
import { createGame } from '../field.ts'
import type { Scenario, Trial } from '../scenario.ts'
import { createDice, digest } from '../work.ts'

const SIDE = 10
const MOVES = 20_000
const SHAPES = { rifle: [3, 1], crate: [2, 2], plank: [1, 2], gem: [1, 1] } as const
type Kind = keyof typeof SHAPES
/** 21 stacks on 50 cells. */
const LOAD = (['rifle', 'crate', 'plank', 'gem'] as const).flatMap((kind, i) => Array<Kind>([5, 5, 4, 7][i]).fill(kind))

interface PlainStack {
  readonly id: number
  readonly kind: Kind
  slot: number
  rotated: boolean
}

/** A grid as one would write it: each cell knows its stack. */
class PlainGrid {
  readonly stacks: PlainStack[] = []
  private readonly cells = Array<PlainStack | undefined>(SIDE * SIDE).fill(undefined)

  constructor() {
    for (const kind of LOAD) {
      const stack = { id: this.stacks.length, kind, slot: 0, rotated: false }
      while (!this.fits(stack, stack.slot, false)) stack.slot++
      this.paint(stack, stack)
      this.stacks.push(stack)
    }
  }

  move(id: number, slot: number, rotated: boolean): boolean {
    const stack = this.stacks.find((each) => each.id === id)
    if (!stack || !this.fits(stack, slot, rotated)) return false
    this.paint(stack, undefined)
    stack.slot = slot
    stack.rotated = rotated
    this.paint(stack, stack)
    return true
  }

  private fits(stack: PlainStack, slot: number, rotated: boolean): boolean {
    const across = SHAPES[stack.kind][rotated ? 1 : 0]
    const down = SHAPES[stack.kind][rotated ? 0 : 1]
    if ((slot % SIDE) + across > SIDE || Math.floor(slot / SIDE) + down > SIDE) return false
    for (let y = 0; y < down; y++) {
      for (let x = 0; x < across; x++) if ((this.cells[slot + y * SIDE + x] ?? stack) !== stack) return false
    }
    return true
  }

  private paint({ kind, slot, rotated }: PlainStack, value: PlainStack | undefined): void {
    const across = SHAPES[kind][rotated ? 1 : 0]
    const down = SHAPES[kind][rotated ? 0 : 1]
    for (let y = 0; y < down; y++) for (let x = 0; x < across; x++) this.cells[slot + y * SIDE + x] = value
  }
}

interface Contender {
  move(inventory: number, stack: number, slot: number, rotated: boolean): boolean
  /** Of all stacks, in the order in which they were made. */
  slots(): number[]
}

function plainGrids(size: number): Contender {
  const grids = Array.from({ length: size }, () => new PlainGrid())
  return {
    move: (inventory, stack, slot, rotated) => grids[inventory].move(stack, slot, rotated),
    slots: () => grids.flatMap(({ stacks }) => stacks.map(({ slot }) => slot)),
  }
}

function bitplay(size: number, isGrid: boolean): Contender {
  const world = createGame('announced')
  for (const [item, shape] of Object.entries(SHAPES)) play.defineItem(world, item, { size: shape })
  const layout = isGrid ? ({ grid: [SIDE, SIDE] } as const) : { slots: SIDE * SIDE }
  const holders = Array.from({ length: size }, () => play.addInventory(world, addEntity(world), layout))
  const { stacks } = new PlainGrid()
  for (const holder of holders) for (const { kind, slot } of stacks) play.giveItem(world, holder, kind, 1, { slot })
  return {
    move(inventory, stack, slot, rotated) {
      const holder = holders[inventory]
      return play.moveStack(world, holder, inventory * LOAD.length + stack + 1, holder, { slot, rotated }).ok
    },
    slots: () =>
      holders.flatMap((holder) =>
        play
          .getStacks(world, holder)
          .sort((a, b) => a.id - b.id)
          .map(({ slot }) => slot),
      ),
  }
}

/** Only moves that succeed are drawn, by trying them on grids of the trial's own. */
function trialOf(contender: Contender, size: number): Trial {
  const dice = createDice(1)
  const models = Array.from({ length: size }, () => new PlainGrid())
  const moves = new Uint32Array(4 * MOVES)
  let done = 0
  return {
    operations: MOVES,
    prepare() {
      for (let at = 0; at < moves.length;) {
        const [inventory, stack, slot, rotated] = [dice(size), dice(LOAD.length), dice(SIDE * SIDE), dice(2)]
        const model = models[inventory]
        if (model.stacks[stack].slot === slot || !model.move(stack, slot, rotated === 1)) continue
        moves.set([inventory, stack, slot, rotated], at)
        at += 4
      }
    },
    run() {
      for (let at = 0; at < moves.length; at += 4)
        if (contender.move(moves[at], moves[at + 1], moves[at + 2], moves[at + 3] === 1)) done++
    },
    checksum: () => `${done}-${digest(contender.slots())}`,
  }
}

export const scenario: Scenario = {
  description: 'moveStack to a free place in a half-full grid of 10 by 10, and between 100 plain slots',
  unit: 'move',
  sizes: [100, 100_000],
  warmUps: 4,
  rounds: 11,
  contenders: {
    bitplay: (size) => trialOf(bitplay(size, true), size),
    'bitplay, slots': (size) => trialOf(bitplay(size, false), size),
    'plain grid': (size) => trialOf(plainGrids(size), size),
  },
  needs: { bitplay: 'placeStack', 'bitplay, slots': 'placeStack' },
}
