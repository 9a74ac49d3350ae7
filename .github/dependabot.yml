version: 2
updates:
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: monthly
    groups:
      actions: # one pull request, as the upload and download of artifacts must match
        patterns: ["*"]
