import type { DracoModule, GltfOptions, MeshoptDecoder } from '@bitplay/levels'

/** The decoders of compressed glTF that are installed. Without one, the reader warns of the solids that it leaves out. */
export async function loadDecoders(): Promise<Pick<GltfOptions, 'draco' | 'meshopt'>> {
  const draco = await importPeer<{ default: { createDecoderModule(): Promise<DracoModule> } }>('draco3dgltf')
  const meshopt = await importPeer<{ MeshoptDecoder: MeshoptDecoder }>('meshoptimizer')
  return { draco: await draco?.default.createDecoderModule(), meshopt: meshopt?.MeshoptDecoder }
}

function importPeer<Module>(name: string): Promise<Module | undefined> {
  return import(name).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error
  })
}
