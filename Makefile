PYTHON ?= python3
BIN := .venv/bin
MESSAGES := ddzsite/locale/zh_Hans/LC_MESSAGES/django

.PHONY: run test quick lint messages

run: .venv/.for-running
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/.for-testing
	$(BIN)/python -m pytest $(ARGS)

# The tests that need no browser and no server.
quick: .venv/.for-testing
	$(BIN)/python -m pytest -m "not slow" --numprocesses auto --dist worksteal $(ARGS)

lint: .venv/.for-linting
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs GNU gettext. The compiled catalogue is committed, since players' machines lack it.
messages: .venv/.for-running
	$(BIN)/python manage.py makemessages --locale zh_Hans --extension html,txt,py,webmanifest \
		--ignore tests --no-location --no-obsolete --no-wrap
	sed -i.old '/^"POT-Creation-Date/d' $(MESSAGES).po && rm $(MESSAGES).po.old
	msgfmt --check-format --output-file $(MESSAGES).mo $(MESSAGES).po

.venv/.for-running: EXTRAS :=
.venv/.for-testing: EXTRAS := [test]
.venv/.for-linting: EXTRAS := [lint,postgres,test,train]
.venv/.for-%: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".$(EXTRAS)"
	touch $@
