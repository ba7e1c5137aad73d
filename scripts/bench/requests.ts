export interface JsonRequest {
  path: string;
  headers: Record<string, string>;
  body: string;
}

const MCP_REVISION = '2025-11-25';

export function restCall(key: string, action: string, input: object): JsonRequest {
  return {
    path: '/api/agent/call',
    headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
    body: JSON.stringify({ action, input }),
  };
}

export function mcpRequest(key: string, method: string, params: object = {}, query = ''): JsonRequest {
  return {
    path: `/api/mcp${query}`,
    headers: {
      ...restCall(key, '', {}).headers,
      accept: 'application/json, text/event-stream',
      'mcp-protocol-version': MCP_REVISION,
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
  };
}

export function mcpCall(key: string, name: string, input: object): JsonRequest {
  return mcpRequest(key, 'tools/call', { name, arguments: input });
}

export async function send(url: string, { path, headers, body }: JsonRequest): Promise<string> {
  return (await fetch(url + path, { method: 'POST', headers, body })).text();
}
