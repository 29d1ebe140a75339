"""The real server, with one more request that shows its state."""

from coherence_ls.lsp import serve

if __name__ == "__main__":
    from coherence_ls.lsp.handlers import server

    @server.feature("test/state")
    def state(params):
        texts = {buffer.uri: buffer.text for buffer in server.documents.buffers.values()}
        return {"texts": texts, "futures": len(server.protocol._request_futures)}

    serve()
