import {
  atan2,
  findInteractable,
  getLocalPlayer,
  getPosition,
  requestInteract,
  setInput,
  type Vec3,
} from '@bitplay/gameplay'
import type { Ui } from '@bitplay/ui'
import { requestReload, requestThrowItem } from '@bitplay/weapons'
import type { World } from 'bitecs'
import { Steer } from '../game/controls.ts'
import { GRENADE } from '../game/items.ts'
import type { View } from './view/view.ts'

/** By physical key, so that they stay together on any keyboard layout. */
const MOVES: Readonly<Record<string, readonly [number, number]>> = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
}

/** Turns keys and the mouse into requests. */
export class Input {
  /** A key that is up again before the next step still moves once. */
  private readonly tapped = new Set<string>()
  private pointer: [number, number] | undefined
  private firing = false
  /** A click that is over before the next step still fires once. */
  private clicked = false

  constructor(
    private readonly world: World,
    private readonly view: View,
    private readonly ui: Ui,
    canvas: HTMLCanvasElement,
  ) {
    addEventListener('keydown', (event) => event.repeat || event.ctrlKey || event.metaKey || this.press(event.code))
    // The button's release is not heard in another window, or over a screen.
    for (const type of ['blur', 'bitplay-open']) addEventListener(type, () => (this.firing = this.clicked = false))
    addEventListener('pointerup', () => (this.firing = false))
    // The menu would swallow the release of any key that is down.
    canvas.addEventListener('contextmenu', (event) => event.preventDefault())
    addEventListener('pointermove', (event) => (this.pointer = [event.clientX, event.clientY]), { capture: true })
    canvas.addEventListener('pointerdown', (event) => {
      this.pointer = [event.clientX, event.clientY]
      if (event.button === 0) this.firing = this.clicked = true
    })
  }

  /** Sets the controls. Call it once a step. */
  send(): void {
    const player = getLocalPlayer(this.world)
    const from = getPosition(this.world, player)
    if (!from) return
    const target = this.target(from)
    const keys = Object.keys(MOVES).filter((code) => this.ui.isKeyDown(code) || this.tapped.has(code))
    const sum = (axis: number): number => Math.sign(keys.reduce((total, code) => total + MOVES[code][axis], 0))
    const aim = Math.round(atan2(target[1] - from[1], target[0] - from[0]) * 200) / 200
    const intent = { moveX: sum(0), moveY: sum(1), aim, firing: this.firing || this.clicked }
    this.clicked = false
    this.tapped.clear()
    setInput(this.world, player, Steer, intent)
  }

  private target(from: Vec3): Vec3 {
    return this.pointer ? this.view.groundAt(...this.pointer) : [from[0] - 1, from[1], 0]
  }

  private press(code: string): void {
    const { world } = this
    const player = getLocalPlayer(world)
    const from = getPosition(world, player)
    this.tapped.add(code)
    if (code === 'KeyO') this.view.showsAll = !this.view.showsAll
    if (code === 'KeyG' && from) void requestThrowItem(world, player, GRENADE, this.target(from))
    if (code === 'KeyR') void requestReload(world, player)
    const target = code === 'KeyE' ? findInteractable(world, player, { preferAvailable: true }) : 0
    if (target !== 0) void requestInteract(world, player, target)
  }
}
