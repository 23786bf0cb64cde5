import type { PlaceStackOptions } from '@bitplay/gameplay'
import type { InventoryPanel, ShownStack } from './data.ts'

/** A slot or a cell of a panel. */
export interface Place {
  readonly panel: InventoryPanel
  readonly slot: number
}

/** What the player has picked up. The stack stays where it is until a request moves it. */
export interface Hand {
  readonly panel: InventoryPanel
  readonly stack: ShownStack
  readonly count: number
  readonly rotated: boolean
  /** The cell by which it is held, from its top left one. */
  readonly grip: readonly [number, number]
}

export function isSamePanel(a: InventoryPanel, b: InventoryPanel): boolean {
  return a.kind === b.kind && a.holder === b.holder
}

export function columnsOf({ kind, grid, slots }: InventoryPanel): number {
  if (grid) return grid[0]
  return kind === 'equipment' ? Math.ceil(slots / 4) : Math.min(slots, slots > 30 ? 8 : 5)
}

/** The width and height that a stack has in a panel. */
export function spanIn({ grid }: InventoryPanel, { size }: ShownStack, rotated: boolean): readonly [number, number] {
  if (!grid) return [1, 1]
  return rotated ? [size[1], size[0]] : size
}

/** The column and the row of a place. */
export function locate({ panel, slot }: Place): [number, number] {
  const columns = columnsOf(panel)
  return [slot % columns, Math.floor(slot / columns)]
}

/** The cells under a stack whose top left one is at a place. */
export function listCovered(place: Place, stack: ShownStack, rotated: boolean): number[] {
  const [width, height] = spanIn(place.panel, stack, rotated)
  const columns = columnsOf(place.panel)
  return Array.from({ length: width * height }, (_, i) => place.slot + Math.floor(i / width) * columns + (i % width))
}

export function findStackAt({ panel, slot }: Place): ShownStack | undefined {
  return panel.stacks.find((stack) => listCovered({ panel, slot: stack.slot }, stack, stack.rotated).includes(slot))
}

export function pickUp(place: Place): Hand | undefined {
  const { panel } = place
  const stack = findStackAt(place)
  if (!stack) return undefined
  const [x, y] = locate(place)
  const [left, top] = locate({ panel, slot: stack.slot })
  return { panel, stack, count: stack.count, rotated: stack.rotated, grip: [x - left, y - top] }
}

/**
 * The hand after the inventories have changed, or nothing if its stack is gone. A predicted stack gets another id from
 * the server, and is then known by its place.
 */
export function refind(hand: Hand, panels: readonly InventoryPanel[]): Hand | undefined {
  const { id, item, slot, count: whole } = hand.stack
  const all = panels.flatMap((panel) => panel.stacks.map((stack) => ({ panel, stack })))
  const found =
    all.find(({ stack }) => stack.id === id) ??
    all.find(({ panel, stack }) => isSamePanel(panel, hand.panel) && stack.slot === slot && stack.item === item)
  if (!found) return undefined
  return {
    ...hand,
    ...found,
    count: hand.count === whole ? found.stack.count : Math.min(hand.count, found.stack.count),
  }
}

/** Where the hand's top left cell comes to lie when it is over a place. It is kept inside a grid. */
export function aimAt({ stack, rotated, grip }: Hand, place: Place): Place {
  const { panel } = place
  if (!panel.grid) return place
  const { grid } = panel
  const span = spanIn(panel, stack, rotated)
  const [x, y] = locate(place).map((at, axis) => Math.max(0, Math.min(at - grip[axis], grid[axis] - span[axis])))
  return { panel, slot: y * grid[0] + x }
}

/** The arguments of `placeStack` for putting the hand down, or nothing if that would leave it as it lies. */
export function planPlacing(
  hand: Hand,
  { panel, slot }: Place,
): [number, number, number, PlaceStackOptions] | undefined {
  const { stack, count, rotated } = hand
  const isTurned = panel.grid && rotated !== stack.rotated
  if (isSamePanel(panel, hand.panel) && slot === stack.slot && !isTurned) return undefined
  const options = panel.kind === 'equipment' ? { slot: panel.slotNames[slot] } : { slot, rotated, count }
  return [hand.panel.holder, stack.id, panel.holder, options]
}
