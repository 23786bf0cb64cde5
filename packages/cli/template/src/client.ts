// The browser keeps a copy of the server's world, and sends the keys and the mouse.
/// <reference types="vite/client" />
import * as play from 'bitplay'
import { connectToServer } from 'bitplay/net'
import { mountUi } from 'bitplay/ui'
import { requestStartFiring, requestStopFiring } from 'bitplay/weapons'
import Phaser from 'phaser'
import map from '../assets/map.json' with { type: 'json' }
import tiles from '../assets/tiles.png'
import { drawWorld } from './draw.ts'
import { createGame, Move } from './game.ts'

export const world = createGame({ authority: false })
const me = (): number => play.getLocalPlayer(world)

function connect(): void {
  const notice = document.querySelector('#notice')!
  const socket = new WebSocket(`${location.origin.replace('http', 'ws')}/play`)
  const link = connectToServer(world, (bytes) => socket.send(bytes), {
    onClose: ({ message }) => (notice.textContent = `${message} Reload to try again.`),
  })
  socket.binaryType = 'arraybuffer'
  socket.onmessage = ({ data }) => link.receive(data)
  socket.onclose = () => link.close('There is no connection to the server.')
}

class Match extends Phaser.Scene {
  // The death screen and the prompt come by default.
  private readonly ui = mountUi(world, { statusBar: true, killFeed: true, scoreboard: true, promptClickThrough: true })

  preload(): void {
    this.load.tilemapTiledJSON('map', map)
    this.load.spritesheet('tiles', tiles, { frameWidth: map.tilewidth })
  }

  create(): void {
    this.input
      .keyboard!.addKey('E')
      .on('down', () => play.requestInteract(world, me(), play.findInteractable(world, me())))
    this.input.on('pointerdown', () => requestStartFiring(world, me()))
    for (const up of ['pointerup', 'pointerupoutside']) this.input.on(up, () => requestStopFiring(world, me()))
    drawWorld(this, world)
    connect()
  }

  update(_time: number, milliseconds: number): void {
    const axis = (minus: string, plus: string): number => +this.ui.isKeyDown(plus) - +this.ui.isKeyDown(minus)
    const [x, y] = play.getDrawPosition(world, me()) ?? [0, 0]
    const angle = Math.atan2(this.input.y - y, this.input.x - x)
    play.setInput(world, me(), Move, { x: axis('KeyA', 'KeyD'), y: axis('KeyW', 'KeyS'), angle })
    play.step(world, milliseconds / 1000)
  }
}

new Phaser.Game({
  scene: Match,
  parent: 'game',
  width: map.width * map.tilewidth,
  height: map.height * map.tileheight,
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  fps: { smoothStep: false }, // the world's clock needs the time that really passed
})
