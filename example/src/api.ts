import { useCallback, useEffect, useState } from "react";

export async function call<T>(path: string, init?: RequestInit): Promise<T> {
  const response = await fetch(path, init);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.json();
}

export function useApi<T>(path: string) {
  const [state, setState] = useState<{ data?: T; error?: string }>({});
  const load = useCallback(
    (signal?: AbortSignal) =>
      call<T>(path, { signal }).then(
        (data) => setState({ data }),
        (error: Error) => signal?.aborted || setState({ error: error.message }),
      ),
    [path],
  );
  useEffect(() => {
    const request = new AbortController();
    load(request.signal);
    return () => request.abort();
  }, [load]);
  return { ...state, reload: () => load() };
}
