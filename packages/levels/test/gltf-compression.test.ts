// The makers' own encoders write the files, through glTF Transform.

import { readGltf, type Level } from '@bitplay/levels'
import { NodeIO, type Document } from '@gltf-transform/core'
import {
  ALL_EXTENSIONS,
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
} from '@gltf-transform/extensions'
import { createDecoderModule, createEncoderModule } from 'draco3dgltf'
import fc from 'fast-check'
import { MeshoptDecoder, MeshoptEncoder } from 'meshoptimizer'
import { describe, expect, test } from 'vitest'
import { glb, KEEP, readScene } from './scenes.ts'

await MeshoptEncoder.ready
const DECODERS = { draco: await createDecoderModule(), meshopt: MeshoptDecoder }
const io = new NodeIO()
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ 'draco3d.encoder': await createEncoderModule(), 'meshopt.encoder': MeshoptEncoder })

const COMPRESS = {
  draco: (document: Document) => document.createExtension(KHRDracoMeshCompression).setRequired(true),
  meshopt: (document: Document) => document.createExtension(EXTMeshoptCompression).setRequired(true),
}

async function documentOf(nodes = KEEP, compression?: keyof typeof COMPRESS): Promise<Document> {
  const document = await io.readBinary(new Uint8Array(glb(nodes)))
  if (compression) COMPRESS[compression](document)
  return document
}

/** Each triangle from its least corner, since encoders reorder them. The side that it faces is kept. */
function trianglesOf({ solids }: Level): string[] {
  const triangles = solids.flatMap(({ vertices, indices }) => {
    const corners = [...indices].map((i) =>
      [...vertices.subarray(i * 3, i * 3 + 3)].map((n) => Math.round(n * 100)).join(),
    )
    return Array.from(
      { length: indices.length / 3 },
      (_, i) => [0, 1, 2].map((first) => [0, 1, 2].map((k) => corners[i * 3 + ((first + k) % 3)]).join(' ')).sort()[0],
    )
  })
  return triangles.sort()
}

describe.each(['draco', 'meshopt'] as const)('%s', (option) => {
  const written = async () => io.writeBinary(await documentOf(KEEP, option))

  test('with its decoder, gives the level of the plain file', async () => {
    const plain = await readScene(glb(KEEP))
    const packed = await readScene(await written(), { [option]: DECODERS[option] })
    expect(trianglesOf(packed.level)).toEqual(trianglesOf(plain.level))
    expect({ ...packed.level, solids: [] }).toEqual({ ...plain.level, solids: [] })
    expect(packed.warnings).toEqual([])
  })

  test('without it, gives all but the solids, and one warning', async () => {
    const { starts, points, doors, pickups } = (await readScene(glb(KEEP))).level
    const { level, warnings } = await readScene(await written())
    expect(level).toMatchObject({ starts, points, doors, pickups, solids: [] })
    expect(warnings).toEqual([expect.stringMatching(`1 of its solids are left out.*give the ${option} option`)])
  })

  test('damaged data is read or refused, and the decoder still works', async () => {
    const bytes = await written()
    const start = 28 + Buffer.from(bytes).readUInt32LE(12)
    const causes = new Set<string>()
    const damage = fc.asyncProperty(
      fc.integer({ min: start, max: bytes.length - 1 }),
      fc.nat(255),
      async (at, byte) => {
        const result = await readGltf(bytes.slice().fill(byte, at, at + 1), DECODERS)
        if (!result.ok) causes.add(result.message)
      },
    )
    await fc.assert(damage, { seed: 1, numRuns: 150 })
    expect([...causes].join()).toContain('data cannot be decoded')
    expect((await readScene(bytes, DECODERS)).level.solids[0].indices).toHaveLength(36)
  })

  test('a wrong decoder is a bad option', async () => {
    await expect(readGltf('', { [option]: Promise.resolve() })).rejects.toThrow(`${option} must be`)
  })
})

test('Draco keeps positions that are normalized whole numbers', async () => {
  const document = await documentOf(KEEP, 'draco')
  const [positions] = document.getRoot().listAccessors()
  positions.setArray(Int16Array.from(positions.getArray()!, (n) => n * 32_767)).setNormalized(true)
  const { level } = await readScene(await io.writeBinary(document), DECODERS)
  expect(trianglesOf(level)).toEqual(trianglesOf((await readScene(glb(KEEP))).level))
})

test('meshopt is read under its Khronos name too, and is held to the limit before it is decoded', async () => {
  const { json, resources } = await io.writeJSON(await documentOf(KEEP, 'meshopt'))
  const options = { ...DECODERS, resolve: (path: string) => resources[path] }
  const text = JSON.stringify(json).replaceAll('EXT_meshopt', 'KHR_meshopt')
  expect((await readScene(Buffer.from(text), options)).level.solids).toHaveLength(1)
  const huge = text.replace(/("mode":"ATTRIBUTES"[^}]*"count":)8/, '$1400000000')
  expect(await readGltf(huge, options)).toMatchObject({ reason: 'levels.too-large' })
})

describe('GPU instances', () => {
  const PLACES = [
    { translation: [4, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 2, 0.125] },
    { translation: [0, 0, 8], rotation: [0, 1, 0, 0], scale: [-2, 2, 0.25] },
  ]
  const PARENT = { translation: [0, 3, 0], scale: [2, 2, 2] }

  async function instanced(name: string, compression?: 'meshopt'): Promise<Uint8Array> {
    const document = await documentOf([{ name, mesh: 0, ...PARENT }, KEEP[1]], compression)
    const batch = document.createExtension(EXTMeshGPUInstancing).setRequired(true).createInstancedMesh()
    for (const key of ['translation', 'rotation', 'scale'] as const) {
      const accessor = document.createAccessor('', document.getRoot().listBuffers()[0])
      accessor
        .setType(key === 'rotation' ? 'VEC4' : 'VEC3')
        .setArray(new Float32Array(PLACES.flatMap((place) => place[key])))
      batch.setAttribute(key.toUpperCase(), accessor)
    }
    document.getRoot().listNodes()[0].setExtension('EXT_mesh_gpu_instancing', batch)
    return io.writeBinary(document)
  }

  const separate = (name: string) =>
    readScene(
      glb([
        { ...PARENT, children: [2, 3] },
        KEEP[1],
        ...PLACES.map((place, i) => ({ name: `${name}-${i}`, mesh: 0, ...place })),
      ]),
    )

  test.each([undefined, 'meshopt'] as const)(
    'are the solids of separate nodes, with compression %s',
    async (compression) => {
      const { level } = await readScene(await instanced('Rock', compression), DECODERS)
      expect(trianglesOf(level)).toEqual(trianglesOf((await separate('Rock')).level))
      expect(level.solids).toHaveLength(1)
    },
  )

  test('are each a start or a door', async () => {
    expect((await readScene(await instanced('Start'))).level.starts.slice(0, 2)).toEqual(
      (await separate('Start')).level.starts.slice(0, 2),
    )
    expect((await readScene(await instanced('Door'))).level.doors).toEqual(
      (await separate('Door')).level.doors.map((door, instance) => ({
        ...door,
        node: { index: 0, name: 'Door', instance },
      })),
    )
  })

  test('are named in the warning where their places are compressed', async () => {
    expect((await readScene(await instanced('Start', 'meshopt'))).warnings).toEqual([
      expect.stringContaining('the instances of 1 of its nodes are left out'),
    ])
  })
})
