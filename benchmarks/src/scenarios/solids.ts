import RAPIER from '@dimforge/rapier3d-compat'
import { createWorld, type World } from 'bitecs'
import * as play from 'bitplay'
import { addLevel, type Level, type LevelSolid } from 'bitplay/levels'
import { installRapier } from 'bitplay/rapier'
import type { Scenario, Trial } from '../scenario.ts'
import { createDice, digest } from '../work.ts'

const VISITS = 2000
/** In metres: the side of a plot, which has a floor and a block. */
const PLOT = 8
const BOX_FACES = Uint32Array.from('021123456576015054267273046062137175', Number)

const sideOf = (size: number): number => Math.round(Math.sqrt(size / 24))

function box(corner: play.Vec3, sides: play.Vec3): LevelSolid {
  const vertices = new Float32Array(24).map(
    (_, i) => corner[i % 3] + ((Math.floor(i / 3) >> (i % 3)) & 1) * sides[i % 3],
  )
  return { name: '', vertices, indices: BOX_FACES }
}

/** A square town of about `size` triangles. */
function townOf(size: number): Level {
  const side = sideOf(size)
  const solids = Array.from({ length: side * side }, (_, i) => {
    const [x, z] = [PLOT * (i % side), PLOT * Math.floor(i / side)]
    return [box([x, -1, z], [PLOT, 1, PLOT]), box([x + 3, 0, z + 3], [2, 3, 2])]
  }).flat()
  const bounds: Level['bounds'] = { min: [0, -1, 0], max: [side * PLOT, 3, side * PLOT] }
  const lists = { starts: [], points: [], doors: [], pickups: [], objects: [], walls: [] }
  return { name: 'town', up: 'y', tileSize: 1, bounds, ...lists, solids }
}

function trialOf(size: number, addTown: (world: World, level: Level) => void): Trial {
  const world = createWorld()
  play.installCore(world)
  addTown(world, townOf(size))
  const dice = createDice(1)
  const seen = [0, 0, 0, 0]
  return {
    operations: VISITS,
    run() {
      for (let i = 0; i < VISITS; i++) {
        // In the street, and on lines that graze no corner, where 32-bit floats could differ.
        const [x, z] = [PLOT * dice(sideOf(size)) + 1.25, PLOT * dice(sideOf(size)) + 0.25 + dice(PLOT)]
        const eye: play.Vec3 = [x, 1.6, z]
        seen[0] += Number(play.isVisible(world, eye, [x + 20, 1, z + 0.2]))
        seen[1] += Number(play.castRay(world, eye, [x + 20, 1, z + 0.2]) !== undefined)
        seen[2] += Number(play.hasRoom(world, [x + 1.5, 0, z], 0.4))
        seen[3] += Number(play.findGround(world, eye) !== undefined)
      }
    },
    checksum: () => digest(seen),
  }
}

function addToRapier(world: World, { solids }: Level): void {
  const physics = new RAPIER.World({ x: 0, y: 0, z: 0 })
  installRapier(world, RAPIER, physics)
  for (const { vertices, indices } of solids) physics.createCollider(RAPIER.ColliderDesc.trimesh(vertices, indices))
  physics.step()
}

export const scenario: Scenario = {
  description: 'sight, a ray, room to stand and ground at a random place among the triangles of a level',
  unit: 'visit',
  sizes: [10_000, 1_000_000],
  rounds: 7,
  warmUps: 3,
  contenders: {
    bitplay: (size) => trialOf(size, (world, level) => addLevel(world, level, { solids: true })),
    'Rapier trimeshes': (size) => RAPIER.init().then(() => trialOf(size, addToRapier)),
  },
  needs: { bitplay: 'castRay' },
}
