// Reads one of the package's files in a browser.

export async function readFile(url: URL): Promise<BufferSource> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave the status ${response.status}`);
  return response.arrayBuffer();
}
