import {
  checkPlaceStack,
  getHolder,
  getLocalPlayer,
  requestPlaceStack,
  requestSortInventory,
  requestTakeWhatFits,
  type Result,
} from '@bitplay/gameplay'
import type { World } from 'bitecs'
import { toShown, type ShownRefusal } from '../refusals.ts'
import type { PanelAction } from './board.ts'
import type { Command, Controls } from './commands.ts'
import { getInventoryScreen, type InventoryPanel } from './data.ts'
import { aimAt, listCovered, pickUp, planPlacing, refind, type Hand, type Place } from './hand.ts'

/** The state of an open inventory screen and all that can be done there, whatever the device. It knows no page. */
export class Session implements Controls {
  readonly world: World
  panels: readonly InventoryPanel[] = []
  containers: readonly number[]
  hand: Hand | undefined
  refusal: ShownRefusal | undefined
  readonly #onChange: () => void

  constructor(world: World, containers: readonly number[], onChange: () => void) {
    this.world = world
    this.containers = containers
    this.#onChange = onChange
  }

  /** Takes the world's new state. A container that has gone from it stays closed. */
  show(panels: readonly InventoryPanel[]): void {
    const isIn = (list: readonly InventoryPanel[], eid: number): boolean => list.some(({ holder }) => holder === eid)
    this.containers = this.containers.filter((eid) => isIn(panels, eid) || !isIn(this.panels, eid))
    this.panels = panels
    this.hand &&= refind(this.hand, panels)
    this.#onChange()
  }

  hold(hand: Hand | undefined): void {
    this.hand = hand
    this.refusal = undefined
    this.#onChange()
  }

  /** Picks up what lies at a place, or puts the hand down there. */
  use(place: Place): void {
    if (!this.hand) return this.hold(pickUp(place))
    const plan = planPlacing(this.hand, aimAt(this.hand, place))
    if (plan) this.send(requestPlaceStack(this.world, getLocalPlayer(this.world), ...plan))
    else this.hold(undefined)
  }

  /** The slots that the hand would cover over a place, and whether it may go there. */
  preview(place: Place): { slots: number[]; fits: boolean } | undefined {
    const { hand } = this
    if (!hand) return undefined
    const aim = aimAt(hand, place)
    const plan = planPlacing(hand, aim)
    return { slots: listCovered(aim, hand.stack, hand.rotated), fits: !plan || checkPlaceStack(this.world, ...plan).ok }
  }

  /** Runs a command on the hand or, with an empty one, on what lies at a place. */
  run({ plan }: Command, place?: Place): void {
    const hand = this.hand ?? (place && pickUp(place))
    const deed = hand && plan(hand, this)
    if (deed) deed()
  }

  setCount(count: number): void {
    if (this.hand) this.hold({ ...this.hand, count: Math.max(1, Math.min(count, this.hand.stack.count)) })
  }

  act(action: PanelAction, holder: number): void {
    const { world } = this
    if (action === 'close') this.#setContainers(this.containers.filter((eid) => eid !== holder))
    else if (action === 'sort') this.send(requestSortInventory(world, getLocalPlayer(world), holder))
    else this.send(requestTakeWhatFits(world, getLocalPlayer(world), holder))
  }

  /** One pack is open at a time, beside any chest. */
  openPack(contents: number): void {
    this.#setContainers([...this.containers.filter((eid) => getHolder(this.world, eid) === 0), contents])
  }

  send(request: Promise<Result>): void {
    this.#refresh()
    void request.then((result) => {
      if (result.ok) return
      this.refusal = toShown(result)
      this.#onChange()
    })
  }

  #setContainers(containers: readonly number[]): void {
    this.containers = containers
    this.#refresh()
  }

  /** Shows an outcome at once, also in a game that is paused while the screen is open. */
  #refresh(): void {
    this.hand = this.refusal = undefined
    this.show(getInventoryScreen(this.world, this.containers))
  }
}
