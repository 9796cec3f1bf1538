// Loaded into a server under load, so that it can be asked what it has used.
process.on("message", () => process.send(process.resourceUsage()));
process.channel.unref();
