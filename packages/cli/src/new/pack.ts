import { exec } from 'node:child_process'
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'

/** A tarball of the built package at `root`, which is an installed one or a checkout. */
export async function packPackage(root: string): Promise<Buffer> {
  const manifest = JSON.parse(await readFile(join(root, 'package.json'), 'utf8'))
  const copy = await mkdtemp(join(tmpdir(), 'bitplay-'))
  try {
    for (const file of [...manifest.files, 'LICENSE', 'README.md']) {
      await cp(join(root, file), join(copy, file), { recursive: true })
    }
    // npm 10 runs `prepare` despite --ignore-scripts, and an installed package has no source to build.
    const built = { ...manifest, scripts: undefined, workspaces: undefined, devDependencies: undefined }
    await writeFile(join(copy, 'package.json'), JSON.stringify(built, undefined, 2))
    // Through a shell, since npm is a script on Windows.
    await promisify(exec)('npm pack --pack-destination . --loglevel error', { cwd: copy }).catch((cause) => {
      throw new Error(`new needs npm, but npm pack failed: ${cause.stderr.trim().split(/\r?\n/)[0]}`, { cause })
    })
    return await readFile(join(copy, `${manifest.name}-${manifest.version}.tgz`))
  } finally {
    await rm(copy, { recursive: true, force: true })
  }
}
