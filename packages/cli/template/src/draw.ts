// The picture. It reads the world, and changes nothing in it.
import type { World } from 'bitecs'
import * as play from 'bitplay'
import { Fired, getAim } from 'bitplay/weapons'
import type Phaser from 'phaser'

/** Where each picture is in tiles.png. An item's has the item's id. */
const FRAMES: Record<string, number> = {
  me: 8,
  enemy: 9,
  key: 10,
  pistol: 11,
  shotgun: 12,
  bag: 13,
  door: 14,
  locked: 15,
}

/** Fills the scene with the map, and with a sprite for each thing in the world. */
export function drawWorld(scene: Phaser.Scene, world: World): void {
  const map = scene.make.tilemap({ key: 'map' })
  const tileset = map.addTilesetImage('tiles')!
  map.layers.forEach(({ name }) => map.createLayer(name, tileset)!.setDepth(name === 'walls' ? 1 : 0))

  /** Keeps a sprite for each entity that has the component, and lets `pose` finish it in every frame. */
  function show(component: play.Component, pose: (sprite: Phaser.GameObjects.Image, eid: number) => void): void {
    const sprites = new Map<number, Phaser.GameObjects.Image>()
    play.watch(world, component, {
      enter: (eid) => void sprites.set(eid, scene.add.image(0, 0, 'tiles')),
      exit(eid) {
        sprites.get(eid)?.destroy()
        sprites.delete(eid)
      },
    })
    scene.events.on('postupdate', () => {
      for (const [eid, sprite] of sprites) {
        const at = play.getDrawPosition(world, eid)
        sprite.setVisible(at !== undefined)
        if (at) pose(sprite.setPosition(at[0], at[1]), eid)
      }
    })
  }

  const { Pickup } = play.inventoryOf(world)
  show(Pickup, (sprite, eid) => {
    const { item, left } = play.read(world, eid, Pickup)
    sprite.setFrame(FRAMES[item]).setAlpha(left > 0 ? 1 : 0.15)
    sprite.y += 3 * Math.sin(4 * play.getTime(world))
  })

  show(play.deathBagsOf(world).DeathBag, (sprite) => sprite.setFrame(FRAMES.bag))

  show(play.locksOf(world).Door, (sprite, eid) => {
    const { center, size, axes } = play.getDoorBoxes(world, eid)!.panel
    sprite.setFrame(play.getLockState(world, eid) === 'locked' ? FRAMES.locked : FRAMES.door)
    sprite.setPosition(center[0], center[1]).setDisplaySize(size[0], size[2])
    sprite.setRotation(Math.atan2(axes[0][1], axes[0][0]))
  })

  const bars = scene.add.graphics().setDepth(3)
  scene.events.on('update', () => bars.clear())
  show(play.coreOf(world).Character, (sprite, eid) => {
    const [x, y] = getAim(world, eid)
    sprite.setFrame(play.getPlayer(world, eid) === play.getLocalPlayer(world) ? FRAMES.me : FRAMES.enemy)
    sprite.setRotation(Math.atan2(y, x)).setDepth(2).setVisible(play.isInPlay(world, eid))
    sprite.setAlpha(play.getSpawnProtection(world, eid) > 0 ? 0.6 : 1)
    bars.fillStyle(0x7ee08a).fillRect(sprite.x - 20, sprite.y - 32, 0.4 * play.getHealth(world, eid), 4)
  })

  function trace({ from, ends }: play.Payload<typeof Fired>): void {
    const lines = scene.add.graphics().setDepth(1).lineStyle(2, 0xffe29a).fillStyle(0xffffff)
    for (const [x, y] of ends ?? []) lines.lineBetween(from[0], from[1], x, y).fillCircle(x, y, 4)
    scene.tweens.add({ targets: lines, alpha: 0, duration: 200, onComplete: () => lines.destroy() })
  }
  // With `predicted`, your own shots show at once.
  play.on(world, Fired, trace, { predicted: true })
}
