const vscode = require("vscode");

exports.activate = () => {
  for (const id of ["tests.panel", "tests.editor"]) {
    vscode.chat.createChatParticipant(id, (request, context, reply) => {
      reply.markdown("The assistant has replied.");
    });
  }
  vscode.lm.registerLanguageModelChatProvider("tests", {
    provideLanguageModelChatInformation: () => [
      {
        id: "model",
        name: "Model",
        family: "tests",
        version: "1",
        maxInputTokens: 10_000,
        maxOutputTokens: 10_000,
        capabilities: { toolCalling: true },
        isDefault: true,
        isUserSelectable: true,
      },
    ],
    provideLanguageModelChatResponse: async () => {},
    provideTokenCount: async () => 1,
  });
};
