import { readFile, stat } from 'node:fs/promises'
import { dirname, extname, resolve } from 'node:path'
import { readGltf, readTiled, type LevelResult, type TiledOptions } from '@bitplay/levels'

/** By the file's ending. Tiled's maps have many, so it gets all the others. */
const READERS = new Map([
  ['.glb', readGltf],
  ['.gltf', readGltf],
])

/** The readers' options that have a flag. */
export type ReadOptions = Pick<TiledOptions, 'names' | 'find'>

/** Reads a level with the files that it links to. A refusal is thrown. */
export async function readLevelFile(file: string, options: ReadOptions): Promise<LevelResult & { ok: true }> {
  const read = READERS.get(extname(file).toLowerCase()) ?? readTiled
  const result = await read(await readBytes(file), {
    ...options,
    file,
    resolve: (path) => readBytes(resolve(dirname(file), path)),
  }).catch(blameFlag)
  if (!result.ok) throw new Error(result.message)
  return result
}

/** A reader rejects only for a bad option, and words that for programmers. */
function blameFlag(cause: Error): never {
  const kinds = /^read\w+: (name|find)s?\b.*?(one of .*?), got/.exec(cause.message)
  throw kinds ? new Error(`a kind in --${kinds[1]} must be ${kinds[2]}`, { cause }) : cause
}

/** A level may link to anything, and reading a device or a pipe might never end. */
async function readBytes(path: string): Promise<Uint8Array> {
  const found = await stat(path).catch((cause: NodeJS.ErrnoException) => {
    throw cause.code === 'ENOENT' ? new Error(`${path}: there is no such file`, { cause }) : cause
  })
  if (!found.isFile()) throw new Error(`${path}: this is ${found.isDirectory() ? 'a folder, ' : ''}not a file`)
  return readFile(path)
}
