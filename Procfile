release: python manage.py release --cluster
web: python manage.py serve --cluster --no-dealer --host 0.0.0.0
dealer: python manage.py dealer --cluster
