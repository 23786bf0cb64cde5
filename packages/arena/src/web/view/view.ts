import { getDrawPosition, getLocalPlayer, type Vec3 } from '@bitplay/gameplay'
import { Box3, Color, Group, Plane, Raycaster, Scene, Vector2, Vector3, type WebGLRenderer } from 'three'
import { CSS2DRenderer } from 'three/addons/renderers/CSS2DRenderer.js'
import type { Arena } from '../../game/arena.ts'
import type { Draw } from '../bind.ts'
import { byId } from '../dom.ts'
import { makeGround } from '../models/ground.ts'
import { bindFlags, bindRespawnPoints } from './bases.ts'
import { Camera } from './camera.ts'
import { bindDoors } from './doors.ts'
import { Effects, GUN_METRES } from './effects.ts'
import { bindFighters } from './fighters.ts'
import { bindBags, bindPickups } from './loot.ts'
import { bindShots } from './shots.ts'
import { makeDaylight } from './sun.ts'

const BINDINGS = [bindRespawnPoints, bindFlags, bindDoors, bindPickups, bindBags, bindFighters, bindShots]

/** Draws a match. */
export class View {
  /** Holds everything in the level's own coordinates, and turns them into three's: metres, with y up. */
  readonly root = new Group()
  /** Whether the camera shows the whole map, or follows the local player. */
  showsAll = false
  private readonly scene = new Scene()
  private readonly labels = new CSS2DRenderer({ element: byId('labels') })
  private readonly camera: Camera
  private readonly draws: Draw[]

  constructor(
    private readonly arena: Arena,
    private readonly renderer: WebGLRenderer,
  ) {
    const { level, metre } = arena
    const scale = 1 / metre
    const effects = new Effects(metre)
    this.root.matrixAutoUpdate = false
    this.root.matrix.set(scale, 0, 0, 0, 0, 0, scale, 0, 0, scale, 0, 0, 0, 0, 0, 1)
    const map = new Box3(this.toScene(level.bounds.min).setY(0), this.toScene(level.bounds.max).setY(0))
    this.camera = new Camera(map)
    this.scene.background = new Color(0x12242a)
    this.scene.add(makeDaylight(map), this.root.add(makeGround(level), effects))
    this.draws = [...BINDINGS.map((bindKind) => bindKind(arena, this.root, effects)), (dt) => effects.draw(dt)]
  }

  draw(dt: number): void {
    const { camera, scene } = this
    const { world } = this.arena
    const own = this.showsAll ? undefined : getDrawPosition(world, getLocalPlayer(world))
    this.fitCanvas()
    for (const draw of this.draws) draw(dt)
    if (own) camera.follow(this.toScene(own), dt)
    else camera.showAll()
    this.renderer.render(scene, camera)
    this.labels.render(scene, camera)
  }

  /** The place of the level that a point of the page aims at. */
  groundAt(x: number, y: number): Vec3 {
    const caster = new Raycaster()
    const { clientWidth: width, clientHeight: height } = this.renderer.domElement
    caster.setFromCamera(new Vector2((2 * x) / width - 1, 1 - (2 * y) / height), this.camera)
    const hit = new Vector3()
    caster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -GUN_METRES), hit)
    return [hit.x * this.arena.metre, hit.z * this.arena.metre, 0]
  }

  private toScene([x, y, z = 0]: readonly number[]): Vector3 {
    return new Vector3(x, y, z).applyMatrix4(this.root.matrix)
  }

  private fitCanvas(): void {
    const { clientWidth, clientHeight } = this.renderer.domElement
    const { width, height } = this.labels.getSize()
    if (width === clientWidth && height === clientHeight) return
    this.renderer.setSize(clientWidth, clientHeight, false)
    this.labels.setSize(clientWidth, clientHeight)
    this.camera.aspect = clientWidth / clientHeight
  }
}
