# These drafts are written for Kubernetes, whatever repository they lie in.
dialect: kubernetes
